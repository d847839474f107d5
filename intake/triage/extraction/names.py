"""File names that are safe to store, show and offer as a download."""

import re
import unicodedata

MAX_NAME_BYTES = 150
_WINDOWS_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")


def safe_name(name: str, fallback: str = "file") -> str:
    name = plain_name(name)
    if len(name.encode()) > MAX_NAME_BYTES:
        suffix = match[0] if (match := re.search(r"\.[A-Za-z0-9]{1,8}$", name)) else ""
        name = name.encode()[: MAX_NAME_BYTES - len(suffix)].decode(errors="ignore") + suffix
    return not_a_device(name) or fallback


def plain_name(name: str) -> str:
    """Without its folders, or any character that some disk refuses. It may still be empty or too long."""
    name = re.split(r"[/\\]", unicodedata.normalize("NFC", name))[-1]
    name = "".join(letter for letter in " ".join(name.split()) if letter.isprintable())
    return re.sub(r'[<>:"|?*]', "_", name).strip(". ")


def not_a_device(name: str) -> str:
    return f"_{name}" if _WINDOWS_DEVICE.match(name) else name
