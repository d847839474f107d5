"""What words for the public may start from, and whom they must not name."""

from collections.abc import Iterable, Sequence

from django.db.models import Q, QuerySet

from directive import wording
from directive.engine.policy import Policy
from directive.engine.scope import NAME_LISTS, Cells
from intake.casework.cases.models import Case
from intake.casework.letters.privacy import SHORTEST_NAME, name_pattern
from priors.models import Production


def first_words(scope: Sequence[Cells], policy: Policy) -> str:
    """From the directive's own labels. Empty if it has subjects, numbers, people or search terms."""
    if not scope or any(getattr(cells, field) for cells in scope for field in NAME_LISTS):
        return ""
    matters, topics, kinds = (
        wording.terms(policy, axis, {key for cells in scope for key in cells.on(axis)}, 3)
        for axis in ("matters", "topics", "record_types")
    )
    return f"{matters}: {topics} ({kinds})"


def requesters_of(production: Production) -> QuerySet[Case]:
    made = Q(pk__in=production.origins.values("closing__case"))
    return Case.objects.filter(made | Q(pk__in=production.resends.values("release__case"))).defer("text")


def requesters_named(text: str, cases: Iterable[Case], *more: str) -> list[str]:
    """As they stand in the text: a name, a surname, an organisation, or an email or street address."""
    names = [*more]
    for case in cases:
        surname = (case.requester_name.partition(",")[0].split() or [""])[-1]
        street = case.requester_address.strip().partition("\n")[0]
        names += [case.requester_name, case.requester_org, case.requester_email, street, surname.title()]
        names += [surname, surname.upper()]
    long_enough = (name for name in dict.fromkeys(names) if sum(map(str.isalnum, name)) >= SHORTEST_NAME)
    found = list(
        dict.fromkeys(match[0] for name in long_enough if (match := name_pattern(name).search(text)))
    )
    return [name for name in found if not any(name in other for other in found if other != name)]
