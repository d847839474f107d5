"""Join wrapped lines to their requests.

A table taken from a PDF prints a long description over several rows, with the reference level with
its first, last or middle line. Each page is given the alignment that breaks the fewest sentences.
"""

import re
from collections.abc import Callable
from itertools import pairwise

from priors.logs.sorting import WRAPPING_FIELDS, Entry

_FINISHED = re.compile(r"[.?!][\"'”’)]*$")
_UNFINISHED = re.compile(r"(?:[,;:&-]|\b(?:the|an?|of|to|and|or|for|in|on|at|by|from|with|regarding))$", re.I)
# A page's alignment gives way only where it would break a sentence and another split ends one.
_OVERRULING = 5

# Of `count` lines between two requests, how many go to the upper one, which has `above` lines over it.
_Alignment = Callable[[int, int], int]
_ALIGNMENTS: tuple[_Alignment, ...] = (lambda count, above: count, lambda count, above: 0, min)


def join_wrapped(pages: list[list[Entry]]) -> tuple[list[Entry], list[Entry]]:
    """The requests, made whole; and the parts that belong to none."""
    groups: list[tuple[Entry, list[Entry]]] = []
    strays: list[Entry] = []
    for page in pages:
        requests = [entry for entry in page if entry.is_request]
        runs: list[list[Entry]] = [[]]
        for entry in page:
            if entry.is_request:
                runs.append([])
            else:
                runs[-1].append(entry)
        if requests and _is_footnote(requests[-1], runs):
            strays += runs[-1]
            runs[-1] = []
        previous = groups[-1][1] if groups else None
        splits = _splits(previous[-1] if previous else None, requests, runs)
        (strays if previous is None else previous).extend(runs[0][: splits[0]])
        for index, request in enumerate(requests):
            groups.append(
                (request, [*runs[index][splits[index] :], request, *runs[index + 1][: splits[index + 1]]])
            )
    return [_joined(request, parts) for request, parts in groups], strays


def _is_footnote(last: Entry, runs: list[list[Entry]]) -> bool:
    """Words set apart below a table in which nothing else wraps."""
    return bool(runs[-1]) and not any(runs[:-1]) and runs[-1][0].line.number > last.line.number + 1


def _splits(previous: Entry | None, requests: list[Entry], runs: list[list[Entry]]) -> list[int]:
    """For each run of wrapped lines, how many of them continue the request above."""
    if not any(runs):
        return [0] * len(runs)
    merits = [
        _merits(upper, run, lower)
        for upper, run, lower in zip([previous, *requests], runs, [*requests, None], strict=True)
    ]

    def aligned(alignment: _Alignment) -> list[int]:
        splits, above = [], 0
        for run in runs:
            splits.append(alignment(len(run), above))
            above = len(run) - splits[-1]
        return splits

    best = max(map(aligned, _ALIGNMENTS), key=lambda splits: sum(map(list.__getitem__, merits, splits)))
    best = [
        merit.index(max(merit)) if max(merit) - merit[split] >= _OVERRULING else split
        for merit, split in zip(merits, best, strict=True)
    ]
    return [0 if previous is None and requests else best[0], *best[1:-1], len(runs[-1])][-len(runs) :]


def _merits(upper: Entry | None, run: list[Entry], lower: Entry | None) -> list[int]:
    """How likely a new request is to start at each gap in the run."""
    texts = [entry.values.get("text", "") if entry else "" for entry in (upper, *run, lower)]
    merits = [
        2 * bool(_FINISHED.search(line[-12:]))
        - 2 * bool(_UNFINISHED.search(line[-12:]))
        - 3 * after[:1].islower()
        for line, after in pairwise(texts)
    ]
    if upper is None:
        merits[0] += _OVERRULING
    if lower is None:
        merits[-1] += 2
    return merits


def _joined(request: Entry, parts: list[Entry]) -> Entry:
    if len(parts) > 1:
        for name in WRAPPING_FIELDS:
            request.values[name] = " ".join(filter(None, (part.values.get(name) for part in parts)))
        request.joined = tuple(part.line.number for part in parts if part is not request)
    return request
