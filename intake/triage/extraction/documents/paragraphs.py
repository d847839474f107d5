"""Printed lines back into paragraphs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

_LIST_ITEM = re.compile(r"(\(?(\d{1,2}|[a-zA-Z]|[ivx]{2,4})[.)]|[-•·*▪◦–>☐☒☑□\uf000-\uf0ff])\s")
_LABEL = re.compile(r"[A-Z][\w ]{1,20}:\s")
_BOX = re.compile("[☐☒☑□]")
_KEEPS_HYPHEN = {"non", "self", "e", "ex", "anti", "follow", "third", "cross", "well", "on", "off", "site"}
# A page whose lines are all shorter than this many characters has not wrapped any.
_NARROWEST_COLUMN = 45


@dataclass(frozen=True)
class PrintedLine:
    """A printed line. `baseline` grows down the page."""

    text: str
    left: float
    right: float
    baseline: float
    height: float
    # It holds the answer to a field, so it was not wrapped, whatever its width.
    is_whole: bool = False


def unwrap(pages: Sequence[Sequence[PrintedLine]]) -> str:
    lines = [line for page in pages for line in _without_page_number(page)]
    if not lines:
        return ""
    margin = max((line.right for line in lines if not line.is_whole), default=0)
    words = set(re.findall(r"[\w-]+", " ".join(line.text for line in lines).lower()))
    steps = [
        step
        for above, below in pairwise(lines)
        if (step := (below.baseline - above.baseline) / above.height) > 0.7
    ]
    # The closest lines show the spacing within a paragraph, unless no paragraph has two.
    pitch = min([*steps, 2.4])
    pieces = [lines[0].text]
    for above, below in pairwise(lines):
        step = (below.baseline - above.baseline) / above.height
        if re.search(r"\w-$", above.text) and step < pitch * 1.35 and below.text[0].isalnum():
            if _is_soft_hyphen(above.text, below.text, words):
                pieces[-1] = pieces[-1][:-1]
        elif _answers(above, below):
            pieces.append("\n")
        elif step > pitch * 1.35:
            pieces.append("\n\n")
        elif _runs_on(above, below, margin):
            pieces.append(" ")
        else:
            pieces.append("\n\n" if step > 2 else "\n")
        pieces.append(below.text)
    return "".join(pieces)


def _answers(above: PrintedLine, below: PrintedLine) -> bool:
    """A form's lines belong together, however widely it spaces them."""
    if _BOX.match(below.text):
        return above.text.endswith(":") or bool(_BOX.match(above.text))
    return below.is_whole and above.text.endswith(":") and not _LABEL.match(below.text)


def _without_page_number(page: Sequence[PrintedLine]) -> list[PrintedLine]:
    number = re.compile(r"(?i)(page )?-? ?\d{1,3} ?-?( ?(of|/) ?\d{1,3})?")
    return [
        line for at, line in enumerate(page) if not (at in (0, len(page) - 1) and number.fullmatch(line.text))
    ]


def _runs_on(above: PrintedLine, below: PrintedLine, margin: float) -> bool:
    """A line was wrapped if the next word would not have fitted on it."""
    if above.is_whole or below.is_whole:
        return False
    letter = (above.right - above.left) / len(above.text)
    if margin - above.left < _NARROWEST_COLUMN * letter * 0.8:
        return False
    room = margin - above.right - letter * (len(below.text.split()[0]) + 1)
    if _LIST_ITEM.match(below.text):
        # "... by June" then "30. Thank you" is a sentence's end, not item 30.
        return room < 0 and above.text[-1].isalpha() and bool(re.match(r"[1-3]\d\. ", below.text))
    if _LABEL.match(below.text) and (_LABEL.match(above.text) or above.text[-1] in ".!?"):
        return False
    unfinished = above.text[-1] not in ".!?:"
    # Programs that wrap by counting letters leave a ragged edge.
    if _LIST_ITEM.match(above.text) and not unfinished and below.left < above.left + letter:
        return False  # not indented under the item, so it follows the list
    return room < (0.22 * (margin - above.left) if unfinished else 2 * letter) and len(above.text) > 30


def _is_soft_hyphen(above: str, below: str, words: set[str]) -> bool:
    head, tail = above.split()[-1][:-1], re.split(r"\W", below)[0]
    if not (head[-1:].islower() and tail.islower()):
        return False
    head = head.lower().lstrip("(\"“'")
    if head + tail in words:
        return True
    return f"{head}-{tail}" not in words and "-" not in head and head not in _KEEPS_HYPHEN
