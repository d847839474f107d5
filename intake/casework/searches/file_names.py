"""Names that are safe to store, to unzip anywhere, and to show to a later requester."""

import re
import unicodedata
from pathlib import PurePosixPath

from intake.casework.cases.models import Case
from intake.triage.extraction.names import not_a_device, plain_name

MOST_BYTES = 180
_WORD = re.compile(r"[^\W_]+")


def safe_name(given: str) -> str:
    stem, suffix = split(plain_name(given))
    return not_a_device((stem.encode()[:MOST_BYTES].decode(errors="ignore") or "file") + suffix)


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
