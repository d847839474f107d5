"""Where the desk finds its own assets and keeps an office's data."""

import os
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent
_CHECKOUT = _PACKAGE.parent if (_PACKAGE.parent / "manage.py").is_file() else None


def asset_dir(name: str) -> Path:
    """`templates`, `static` or `fixtures`: beside the package in a checkout, inside it in a wheel."""
    return (_CHECKOUT or _PACKAGE / "_assets") / name


def data_dir() -> Path:
    if chosen := os.environ.get("FOIA_DATA_DIR"):
        return Path(chosen).expanduser().resolve()
    return _CHECKOUT / ".data" if _CHECKOUT else user_data_path("foia-desk")
