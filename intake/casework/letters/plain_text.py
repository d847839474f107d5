import re
from collections.abc import Iterable

_UNPRINTABLE = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def tidy(text: str) -> str:
    """Paragraphs one blank line apart, with no character that mail or a .docx cannot carry.

    Nor one that turns the direction of the words after it.
    """
    lines = (_UNPRINTABLE.sub("", line).rstrip() for line in text.splitlines())
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def one_line(text: str) -> str:
    return " ".join(tidy(text).split())


def bulleted(heading: str, entries: Iterable[str], most: int | None = None) -> str:
    """Empty if there are no entries."""
    lines = list(entries)
    if most and len(lines) > most:
        lines[most:] = [f"and {len(lines) - most:,} more"]
    return "\n- ".join([heading, *lines]) if lines else ""
