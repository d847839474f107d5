"""Store which requests repeat which, for the queue and the reports, and an officer's "Not the same"."""

from django.db.models import Q, QuerySet

from directive.in_force import in_force
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.casework.cases.models import OPEN, Case
from intake.oversight.precedents.earlier import Lookup
from intake.oversight.precedents.history import Asked
from intake.oversight.precedents.models import TO_COMPARE, Entry, IndexState, NotTheSame, Repeat

COMPARED_AT_ONCE = 10


def compare(waiting: QuerySet[Entry]) -> None:
    """The newest few. They are compared outside the transaction, so what has since gone is left out."""
    policy = in_force().policy
    entries = waiting.select_related("case", "row").defer("case__text").order_by("-pk")[:COMPARED_AT_ONCE]
    found = {}
    for entry in entries:
        lookup = Lookup(Asked(entry.request_text, entry.case, entry.row), policy)
        found[entry] = [one for one in lookup.listed if one.likeness.is_claimed]
    with writing():
        for entry, repeats in found.items():
            if Entry.objects.filter(pk=entry.pk, row=entry.row_id).update(is_compared=True):
                Repeat.objects.filter(Q(case=entry.case) if entry.case else Q(row=entry.row)).delete()
                Repeat.objects.bulk_create(
                    Repeat(case=entry.case, row=entry.row, score=one.likeness.score, **_link_to(one))
                    for one in repeats
                    if one.entries().exists() and not (entry.case and _verdicts(entry.case, one).exists())
                )


def waiting_cases() -> QuerySet[Entry]:
    return Entry.objects.filter(TO_COMPARE, row=None).exclude(case=None)


def waiting_rows() -> QuerySet[Entry]:
    return Entry.objects.filter(TO_COMPARE, case=None).exclude(row=None)


@writing()
def compare_open_cases_again() -> None:
    Entry.objects.filter(case__in=Case.objects.filter(state__in=OPEN)).update(is_compared=False)
    IndexState.objects.update(has_new_history=False)


@writing()
def mark_not_the_same(case: Case, other: Asked, *, actor: User) -> None:
    """For that pair, whichever is looked at. Saying it twice changes nothing."""
    require(actor, Role.OFFICER)
    if other.case == case:
        raise RefusedError("A request cannot differ from itself.")
    if not _verdicts(case, other).exists():
        NotTheSame.objects.create(case=case, author=actor, **_link_to(other))
        Repeat.objects.filter(_either_way(case, other)).delete()
        case.audit("case.not_the_same", f"Marked {other.reference} as not the same request", actor=actor)


@writing()
def undo_not_the_same(case: Case, other: Asked, *, actor: User) -> None:
    require(actor, Role.OFFICER)
    if _verdicts(case, other).delete()[0]:
        Entry.objects.filter(case__in=filter(None, [case, other.case])).update(is_compared=False)
        summary = f"Took back that {other.reference} is not the same request"
        case.audit("case.not_the_same_undone", summary, actor=actor)


def _link_to(other: Asked) -> dict[str, object]:
    return {"earlier_case": other.case, "earlier_row": other.row}


def _either_way(case: Case, other: Asked) -> Q:
    forward = Q(case=case, **_link_to(other))
    return forward | Q(case=other.case, earlier_case=case) if other.case else forward


def _verdicts(case: Case, other: Asked) -> QuerySet[NotTheSame]:
    return NotTheSame.objects.filter(_either_way(case, other))
