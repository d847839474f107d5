"""Find a sheet's header, and recognise it when it comes again further down."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from priors.logs.dates import is_date
from priors.logs.headings import MAX_HEADING_LENGTH, fields_named, heading_words, weights
from priors.logs.sheets import SheetRow, spread

_SEARCH_DEPTH = 150
_NUMBERED = re.compile(r"[^\s\d]*\d[^\s\d]*\d\S*")


def find_header(lines: Sequence[SheetRow]) -> list[SheetRow]:
    """The lines, up to three, that head the columns; none if the sheet has no header."""
    top = lines[:_SEARCH_DEPTH]
    strengths = [len(fields_named(line.cells)) if _is_labels(line) else 0 for line in top]
    # A title block may name a field or two, so the header must come near the best line's strength.
    enough = max(2, max(strengths, default=0) * 2 / 3)
    for index, strength in enumerate(strengths):
        if strength >= enough:
            return _with_neighbours(top, index)
    # In words that we do not know, a header is the full row of labels just above the first dates.
    first = next(
        (i for i, line in enumerate(top) if len(line.filled) > 1 and any(map(is_date, line.cells))), 0
    )
    if first and _is_labels(top[first - 1]) and len(top[first - 1].filled) >= len(top[first].filled):
        return [top[first - 1]]
    return list(top[:1]) if top and len(top[0].cells) == 1 and _is_only_column(top) else []


def is_header(line: SheetRow, known_words: set[str]) -> bool:
    """Whether a later line is a header: mostly in the first one's words, or unmistakable in its own."""
    if not _is_labels(line) or len(named := fields_named(line.cells)) < 2:
        return False
    filled = line.filled
    familiar = sum(set(heading_words(cell).split()) <= known_words for cell in filled if weights(cell))
    if familiar > 1 and familiar * 2 >= len(filled):
        return True
    brief = all(len(cell.split()) <= 6 for cell in filled)
    return brief and len(named) >= 3 and named >= {"reference", "received"}


def headings_of(header: Sequence[SheetRow], body: Sequence[SheetRow]) -> list[str]:
    """A heading for every column, moved over its values where a merged cell or a PDF left it beside them."""
    sample = spread(body)
    used = {
        column for line in sample if len(line.filled) > 1 for column, cell in enumerate(line.cells) if cell
    }
    headings = _joined(header)
    headings += [""] * (max((len(line.cells) for line in body), default=0) - len(headings))
    for column, heading in enumerate(list(headings)):
        if heading and column not in used:
            beside = (near for near in (column - 1, column + 1) if near in used and not headings[near])
            if (near := next(beside, None)) is not None:
                headings[near], headings[column] = heading, ""
    return headings


def _is_labels(line: SheetRow) -> bool:
    """Whether the line could be headings: two or more short cells, few numbers, and no date."""
    filled = line.filled
    numbers = sum(bool(_NUMBERED.fullmatch(cell[:60])) for cell in filled)
    if len(filled) < 2 or numbers * 3 > len(filled) or any(map(is_date, filled)):
        return False
    too_long = sum(len(cell) > MAX_HEADING_LENGTH for cell in filled)
    return too_long * 8 <= len(filled) and sum(cell.endswith(":") for cell in filled) in (0, 1, len(filled))


def _is_only_column(top: Sequence[SheetRow]) -> bool:
    return all(len(line.cells) == 1 for line in top) and "text" in weights(top[0].cells[0])


def _with_neighbours(lines: Sequence[SheetRow], index: int) -> list[SheetRow]:
    """Add the lines below or above, if the headings say more when they are read together."""
    choices = [[lines[index]]]
    for height in (2, 3):
        for first in range(max(index - height + 1, 0), index + 1):
            if all(map(_is_heading_part, stack := list(lines[first : first + height]))):
                choices.append(stack)
    header = max(choices, key=_strength)
    # The last line of a stacked header may add nothing that we need, yet be all heading words.
    for line in lines[lines.index(header[-1]) + 1 :][: 3 - len(header)]:
        if not (_is_heading_part(line) and all(map(weights, line.filled))):
            break
        if line.filled != header[-1].filled:
            header.append(line)
    return header


def _is_heading_part(line: SheetRow) -> bool:
    return _is_labels(line) and all(
        len(cell.split()) <= 4 and not re.search(r"\d\d", cell) for cell in line.cells
    )


def _strength(header: Sequence[SheetRow]) -> int:
    found = [weights(heading) for heading in _joined(header)]
    return sum(
        max(each.get(field, 0) for each in found) for field in {field for each in found for field in each}
    )


def _joined(header: Sequence[SheetRow]) -> list[str]:
    columns = zip_longest(*(line.cells for line in header), fillvalue="")
    return [" ".join(" ".join(dict.fromkeys(parts)).split()) for parts in columns]
