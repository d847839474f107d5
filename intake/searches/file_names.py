"""Names that are safe to store, to unzip anywhere, and to show to a later requester."""

import re
import unicodedata
from pathlib import PurePosixPath

from intake.cases.models import Case

MOST_BYTES = 180
_FORBIDDEN = re.compile(r'[<>:"|?*]')
_WINDOWS_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)", re.IGNORECASE)
_WORD = re.compile(r"[^\W_]+")


def safe_name(given: str) -> str:
    last_part = re.split(r"[/\\]", unicodedata.normalize("NFC", given))[-1]
    printable = "".join(letter for letter in " ".join(last_part.split()) if letter.isprintable())
    stem, suffix = split(_FORBIDDEN.sub("_", printable).strip(" ."))
    name = (stem.encode()[:MOST_BYTES].decode(errors="ignore") or "file") + suffix
    return f"_{name}" if _WINDOWS_DEVICE.match(name) else name


def public_name(name: str, case: Case) -> str:
    """Without the requester's name, address or organisation, since the file may go to others later."""
    stem, suffix = split(name)
    person = _WORD.findall(unicodedata.normalize("NFC", case.requester_name))
    phrases = [
        _WORD.findall(case.requester_email),
        _WORD.findall(unicodedata.normalize("NFC", case.requester_org)),
        person,
        person[::-1],
        *([word] for word in person if len(word) > 2),
    ]
    patterns = (r"[\W_]*".join(map(re.escape, words)) for words in phrases if words)
    if not (named := "|".join(patterns)):
        return name
    plain = re.sub(rf"(?<![^\W\d_])(?:{named})(?:['’]s)?(?![^\W\d_])[\s_,.-]*", "", stem, flags=re.IGNORECASE)
    return name if plain == stem else safe_name((plain.strip(" _,.-") or "file") + suffix)


def split(name: str) -> tuple[str, str]:
    """The stem, and an ending such as ".pdf"."""
    suffix = PurePosixPath(name).suffix
    return (name.removesuffix(suffix), suffix) if len(suffix) <= 12 else (name, "")
