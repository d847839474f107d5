"""Everything that is true of one answer, beside its key. Marks are counted, and never averaged together."""

from collections.abc import Mapping, Sequence

from directive.engine.boxes import subtract
from directive.engine.scope import AXES, Box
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
FIELDS = ("route", *_SUMMARY, *AXES, "period")


def outcome(assessment: Assessment) -> str:
    """The disposition, or the route where there is none."""
    return assessment.reconciliation.disposition.value if assessment.reconciliation else assessment.route


def fields_right(answer: Assessment, key: Assessment) -> dict[str, bool]:
    """Each field that the key holds. Axes and periods count even where the reader went on to ask."""
    right = {"route": answer.route == key.route}
    if key.route != "propose":
        return right
    said, wanted = answer.as_line(), key.as_line()
    right |= {field: right["route"] and said[field] == wanted[field] for field in _SUMMARY}
    for axis in AXES:
        ours, theirs = ({k for item in one.items for k in item.cells.on(axis)} for one in (answer, key))
        right[axis] = ours == theirs
    read, labelled = ({(item.window_from, item.window_to) for item in one.items} for one in (answer, key))
    return right | {"period": read == labelled}


def marks_of(answer: Assessment, key: Assessment) -> dict[str, bool]:
    right = fields_right(answer, key)
    correct = all(right.get(field, True) for field in ("route", *_SUMMARY))
    proposed, expected = answer.route == "propose", key.route == "propose"
    said, wanted = outcome(answer), outcome(key)
    return {
        "all_correct": correct,
        "reading_exact": correct and (not expected or _same(answer.demand, key.demand)),
        "residual_exact": correct and _same(_residual(answer), _residual(key)),
        "asked_instead": expected and not proposed,
        "wrong_proposal": proposed and not correct,
        "false_duplicate": said == "DUPLICATE" != wanted,
        "false_reuse": bool(_offered(answer)) and not _offered(key),
        "wrong_prior": not _offered(answer) <= _offered(key),
        "under_search": proposed and bool(subtract(_residual(key), _residual(answer))),
        "false_search": proposed and wanted == "DUPLICATE" != said,
    }


def _same(first: Sequence[Box], second: Sequence[Box]) -> bool:
    return not subtract(first, second) and not subtract(second, first)


def _residual(assessment: Assessment) -> Sequence[Box]:
    return assessment.reconciliation.residual if assessment.reconciliation else ()


def _offered(assessment: Assessment) -> set[str]:
    return set(assessment.reconciliation.reused if assessment.reconciliation else ())
