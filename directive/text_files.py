"""Read the text and JSON files of an office folder, however they were saved."""

import json
import unicodedata
from pathlib import Path
from typing import Any

from directive.decoding import decode
from directive.validation import InputError, json_fault


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes()).rstrip("\0\x1a")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def read_json(path: Path) -> Any:
    text = read_text(path)
    try:
        return storable(json.loads(text, object_pairs_hook=_said_once))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except json.JSONDecodeError as error:
        raise InputError(f"{path}: line {error.lineno}, column {error.colno}: {json_fault(error)}") from None
    except (RecursionError, ValueError):
        raise InputError(f"{path}: nested too deeply, or holds a number too long to read") from None


def _said_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would keep the last of two values without a word."""
    values = dict(pairs)
    for key, value in pairs if len(values) < len(pairs) else ():
        if value != values[key]:
            name = values.get("id") or values.get("key")
            raise InputError(f"{f'{name}: ' if name else ''}{key}: it is given twice, with different values")
    return values


def storable(value: Any) -> Any:
    """Accents spelt one way, so that keys match, and nothing that a database cannot store."""
    if isinstance(value, dict):
        return {key: storable(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [storable(inner) for inner in value]
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value.replace("\0", "").encode("utf-8", "replace").decode())
    return value
