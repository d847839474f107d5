"""Hold a reworded letter against the one that code wrote."""

from collections import Counter
from collections.abc import Iterable, Iterator

from intake.casework.letters.figures import LetterFigure, figures_in, normalised


def differences(original: str, reworded: str, date_order: str, also_true: str = "") -> list[str]:
    """Every figure that was added, dropped or moved. Those of `also_true` may be added."""
    before, after, others = (list(figures_in(text, date_order)) for text in (original, reworded, also_true))
    had, has, known = Counter(before), Counter(after), {*before, *others}
    faults = [f"The {one.sort} {one.written} is not this case's own." for one in has if one not in known]
    faults += [f"The {one.sort} {one.written} is missing." for one in had if one not in has]
    # A date may be said less often, but not because another took its place. An amount is a line of a bill.
    gained = {one.sort for one in has - had}
    faults += [
        f"The {one.sort} {one.written} is missing from one of its places."
        for one in had - has
        if one in has and (one.sort in gained or one.sort == "amount")
    ]
    return faults or list(dict.fromkeys(_moved(before, after)))


def _moved(before: list[LetterFigure], after: list[LetterFigure]) -> Iterator[str]:
    followers: dict[tuple[str, tuple[str, ...]], list[LetterFigure]] = {}
    for figure in before:
        followers.setdefault((figure.sort, figure.lead), []).append(figure)
    for figure in after:
        expected = followers.get((figure.sort, figure.lead), [figure])
        if figure not in expected:
            yield f"The {figure.sort} {figure.written} stands where {expected[0].written} should."


def passages_missing(text: str, passages: Iterable[str]) -> list[str]:
    """Those not there word for word. Line breaks, capitals and styles of quotation mark do not count."""
    flat = _flat(text)
    return [passage for passage in passages if _flat(passage) not in flat]


def _flat(text: str) -> str:
    return " ".join(normalised(text).casefold().split())
