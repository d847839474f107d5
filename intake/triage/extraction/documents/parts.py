"""Parts that documents of every format have: table rows, list numbers, pictures and comments."""

import re
from collections.abc import Iterable, Sequence

PICTURE = "A picture in the document was not read."
OBJECT = "A file or control embedded in the document was not read."
# In points. A letterhead or a signature is no taller than this; a pasted page or table is.
TALLEST_ORNAMENT = 130
_ROMAN = ((100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"))


def could_hold_text(width: float, height: float) -> bool:
    """Of a picture, by its size on the page in points."""
    return (height > TALLEST_ORNAMENT and width > 150) or (height > 25 and width > 300)


def comment(text: str) -> str:
    return f"A comment in the document was not read: “{' '.join(text.split())[:300]}”"


def chosen(entries: Sequence[str], at: int) -> str:
    """The entry of a drop-down list, unless it only says to choose one."""
    entry = entries[at].strip() if 0 <= at < len(entries) else ""
    return "" if re.match(r"(?i)\W*((please )?(choose|select|pick)\b|$)", entry) else entry


def table_row(cells: Iterable[str]) -> str:
    filled = [text for cell in cells if (text := cell.strip())]
    return "".join([cell + cell_separator(cell) for cell in filled[:-1]] + filled[-1:])


def cell_separator(cell: str) -> str:
    """What stands after a table's cell: a form's label or an item's number runs on into the next."""
    return " " if re.search(r":\s*$|^\s*\(?\w{1,2}[.)]\s*$", cell[-40:]) else " | "


def numeral(number: int, style: str) -> str:
    """A number in one of HTML's list styles: 1, a, A, i or I."""
    if style in ("a", "A") and 1 <= number <= 26:
        return chr(ord(style) + number - 1)
    if style in ("i", "I") and 1 <= number < 400:
        letters = ""
        for value, sign in _ROMAN:
            times, number = divmod(number, value)
            letters += sign * times
        return letters.upper() if style == "I" else letters
    return str(number)
