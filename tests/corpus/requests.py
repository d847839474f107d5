"""Read the corpus: model-written, model-labelled requests with their spans. README.md gives the format."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from pathlib import Path

from directive.engine.scope import AXES, NAME_LISTS
from directive.policy_json import parse_policy

FOLDER = Path(__file__).parent
TUNING, HELD_OUT = FOLDER / "offices", FOLDER / "held-out"
FIELDS = dict(zip("mtcrsdpkl", (*AXES, *NAME_LISTS, "limits"), strict=True))

_TAG = re.compile(r"\{(-?)([a-z]+)(?:=([^|@{}]*))?(?:@([\d,]+))?\|([^{}]*)\}")


@dataclass(frozen=True)
class Piece:
    """A stretch of a request. Untagged words have no tag."""

    words: str
    tag: str = ""
    value: str = ""
    items: tuple[int, ...] = ()
    excluded: bool = False


@dataclass(frozen=True)
class Request:
    id: str
    received: date
    register: str
    route: str
    pieces: tuple[Piece, ...]

    @property
    def text(self):
        return "".join(piece.words for piece in self.pieces)

    def has(self, *tags):
        return any(piece.tag in tags for piece in self.pieces)

    def with_sentence(self, words, tag, *more):
        """Added after the last words that ask, so above any signature."""
        last = max(i for i, one in enumerate(self.pieces) if one.tag not in ("n", "me", "") or i == 0)
        before, after = list(self.pieces[: last + 1]), list(self.pieces[last + 1 :])
        while after and not (after[0].tag == "" and re.search(r"[.?!](\s|$)|\n", after[0].words)):
            if after[0].tag:
                break
            before.append(after.pop(0))
        rest = after.pop(0).words if after and not after[0].tag else " "
        ending, rest = re.match(r"([^.?!\n]*[.?!]?)(.*)", rest, re.DOTALL).groups()
        stop = "" if "".join(one.words for one in before).rstrip().endswith((".", "?", "!")) else "."
        ending = ending.rstrip() if ending.endswith((".", "?", "!")) else ending.rstrip(" ,;") + stop
        added = (Piece(f"{ending} "), Piece(words, tag), *more, Piece(rest or " "))
        return replace(self, pieces=(*before, *added, *after))

    def items(self):
        """In the form of a case for `foia eval`. An excluded period divides its item."""
        items = [
            defaultdict(list) for _ in range(max((n for one in self.pieces for n in one.items), default=1))
        ]
        for piece in self.pieces:
            for item in [items[n - 1] for n in piece.items] or items:
                _add(piece, item)
        return [part for item in items for part in _without_holes(dict(item), self.received)]

    def as_case(self):
        case = {
            "id": self.id,
            "kind": self.register,
            "received": self.received.isoformat(),
            "text": self.text,
        }
        return case | {"route": self.route, "items": self.items() if self.route == "propose" else []}


def _add(piece, item):
    if piece.tag == "w" and piece.excluded:
        item["holes"].append(piece.value.split(".."))
    elif piece.tag == "w":
        item["window_from"], item["window_to"] = (day or None for day in piece.value.split(".."))
    elif piece.tag in FIELDS:
        values = piece.value.split("+") if piece.value else [piece.words]
        lists = item.setdefault("exclude", {}) if piece.excluded else item
        lists.setdefault(FIELDS[piece.tag], []).extend(values)


def _without_holes(item, received):
    def beside(day, step):
        return date.fromordinal(date.fromisoformat(day).toordinal() + step).isoformat()

    parts = [item]
    for first, last in item.pop("holes", ()):
        parts = [
            part | edge
            for part in parts
            for edge in (
                first and {"window_to": beside(first, -1)},
                last and {"window_from": beside(last, 1)},
            )
            if edge
        ]
    end = received.isoformat()
    return [part for part in parts if (part.get("window_from") or "") <= (part.get("window_to") or end)]


@dataclass(frozen=True)
class Office:
    name: str
    rules: dict
    requests: tuple[Request, ...]
    # Sentences to add to any request: those that ask for more, and those that do not.
    more: tuple[str, ...]
    nothing: tuple[str, ...]

    @cached_property
    def policy(self):
        return parse_policy(self.rules, self.name)


def load_offices(folder=TUNING):
    return [load_office(path) for path in sorted(Path(folder).glob("*.txt"))]


def load_office(path):
    """One with no policy of its own has `agency.json`, which lists no matter."""
    own = path.with_suffix(".json")
    rules = json.loads((own if own.exists() else FOLDER / "agency.json").read_text("utf-8"))
    requests, sentences = [], {"more": (), "nothing": ()}
    for block in re.split(r"(?m)^## ", path.read_text("utf-8"))[1:]:
        header, _, text = block.partition("\n")
        first, *rest = header.split()
        if first in sentences:
            sentences[first] = tuple(filter(None, text.splitlines()))
        else:
            register, route = (*rest, "propose")[:2]
            key = f"{path.stem}-{len(requests) + 1}"
            requests.append(Request(key, date.fromisoformat(first), register, route, _pieces(text.strip())))
    return Office(path.stem, rules, tuple(requests), **sentences)


def _pieces(text):
    pieces, position = [], 0
    for found in _TAG.finditer(text):
        minus, tag, value, items, words = found.groups("")
        numbers = tuple(map(int, filter(None, items.split(","))))
        pieces += [Piece(text[position : found.start()]), Piece(words, tag, value, numbers, bool(minus))]
        position = found.end()
    return tuple(piece for piece in (*pieces, Piece(text[position:])) if piece.words)
