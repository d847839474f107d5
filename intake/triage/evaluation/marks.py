"""Everything that is true of one answer, beside its key. Marks are counted, and never averaged together."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from directive.engine.boxes import difference, subtract
from directive.engine.names import Name
from directive.engine.scope import AXES, NAME_LISTS, SELECTORS, Box, Cells
from intake.triage.assessment import Assessment

MARKS: Mapping[str, str] = {
    "all_correct": "route, disposition, priors and residual summary are right",
    "reading_exact": "and so is every cell-day asked for",
    "residual_exact": "and so is every cell-day left to search",
    "asked_instead": "asked or referred when it could have proposed",
    "wrong_proposal": "proposed, and wrong in any way",
    "false_duplicate": "closed a request that needed a search",
    "false_reuse": "offered a file when nothing may be reused",
    "wrong_prior": "offered a file that is not in the key",
    "under_search": "left out something that had to be searched",
    "false_search": "searched again when all was covered",
}

_SUMMARY = ("disposition", "matched_priors", "residual_from", "residual_to", "residual_custodians")
FIELDS = ("route", *_SUMMARY, *AXES, *NAME_LISTS, "period")


def outcome(assessment: Assessment) -> str:
    """The disposition, or the route where there is none."""
    return assessment.reconciliation.disposition.value if assessment.reconciliation else assessment.route


def as_labelled(answer: Assessment, key: Assessment, kind: str) -> Assessment:
    """Forgive where a name was cut ("Oak Street" for "Oak Street bridge"), and unlabelled selectors."""
    subjects = [name for item in key.items for name in sorted(item.cells.subjects)]
    has_selectors = kind == "selector" or any(
        item.cells.named(one) for item in key.items for one in SELECTORS
    )

    def subject(name: Name) -> Name:
        words = set(name.key.split())
        alike = (one for one in subjects if words <= set(one.key.split()) or words >= set(one.key.split()))
        return name if name in subjects else next(alike, name)

    def reworded(cells: Cells) -> Cells:
        cells = replace(cells, subjects=frozenset(map(subject, cells.subjects)))
        none: frozenset[Name] = frozenset()
        return cells if has_selectors else replace(cells, documents=none, people=none, keywords=none)

    residual = tuple(Box(reworded(box.cells), box.window) for box in _residual(answer))
    return replace(
        answer,
        items=tuple(replace(item, cells=reworded(item.cells)) for item in answer.items),
        reconciliation=answer.reconciliation and replace(answer.reconciliation, residual=residual),
    )


def fields_right(answer: Assessment, key: Assessment) -> dict[str, bool]:
    """Each field that the key holds, and names that either has. Values count even where the reader asked."""
    right = {"route": answer.route == key.route}
    if key.route != "propose":
        return right
    said, wanted = dict(answer.as_line()), dict(key.as_line())
    right |= {field: right["route"] and said[field] == wanted[field] for field in _SUMMARY}
    for axis in AXES:
        ours, theirs = ({k for item in one.items for k in item.cells.on(axis)} for one in (answer, key))
        right[axis] = ours == theirs
    for kind in NAME_LISTS:
        found, named = (
            {name for item in one.items for name in item.cells.named(kind)} for one in (answer, key)
        )
        if found or named:
            right[kind] = found == named
    read, labelled = ({(item.window_from, item.window_to) for item in one.items} for one in (answer, key))
    return right | {"period": read == labelled}


def marks_of(answer: Assessment, key: Assessment) -> dict[str, bool]:
    right = fields_right(answer, key)
    correct = all(right.get(field, True) for field in ("route", *_SUMMARY))
    proposed, expected = answer.route == "propose", key.route == "propose"
    said, wanted = outcome(answer), outcome(key)
    return {
        "all_correct": correct,
        "reading_exact": correct and (not expected or _same(answer.demand, key.demand, difference)),
        "residual_exact": correct and _same(_residual(answer), _residual(key), _unsearched),
        "asked_instead": expected and not proposed,
        "wrong_proposal": proposed and not correct,
        "false_duplicate": said == "DUPLICATE" != wanted,
        "false_reuse": bool(_offered(answer)) and not _offered(key),
        "wrong_prior": not _offered(answer) <= _offered(key),
        "under_search": proposed and bool(_unsearched(_residual(key), _residual(answer))),
        "false_search": proposed and wanted == "DUPLICATE" != said,
    }


def _same(first: Sequence[Box], second: Sequence[Box], less: Callable[..., Sequence[Box]]) -> bool:
    return not less(first, second) and not less(second, first)


def _unsearched(wanted: Sequence[Box], searches: Sequence[Box]) -> Sequence[Box]:
    """A search with no document number would find any that is wanted, though a prior like it proves none."""
    documents = frozenset(name for box in wanted for name in box.cells.documents)
    wide = (box for box in searches if documents and not box.cells.documents)
    return subtract(
        wanted, [*searches, *(Box(replace(box.cells, documents=documents), box.window) for box in wide)]
    )


def _residual(assessment: Assessment) -> Sequence[Box]:
    return assessment.reconciliation.residual if assessment.reconciliation else ()


def _offered(assessment: Assessment) -> set[str]:
    return set(assessment.reconciliation.reused if assessment.reconciliation else ())
