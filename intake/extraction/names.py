"""File names that are safe to store, show and offer as a download."""

import re
import unicodedata

MAX_NAME_BYTES = 150
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")


def safe_name(name: str, fallback: str = "file") -> str:
    name = re.split(r"[/\\]", unicodedata.normalize("NFC", name))[-1]
    name = "".join(letter for letter in " ".join(name.split()) if letter.isprintable())
    name = re.sub(r'[<>:"|?*]', "_", name).strip(". ")
    if len(name.encode()) > MAX_NAME_BYTES:
        suffix = match[0] if (match := re.search(r"\.[A-Za-z0-9]{1,8}$", name)) else ""
        name = name.encode()[: MAX_NAME_BYTES - len(suffix)].decode(errors="ignore") + suffix
    return f"_{name}" if _DEVICE.match(name) else name or fallback
