"""What the public may see now.

Nothing writes "taken down" when a production is recalled, withdrawn from or appealed. Every public page asks
here instead, so there is no step that a new way of stopping a production could forget.
"""

from collections.abc import Iterable, Sequence

from django.db.models import Exists, OuterRef, Q, QuerySet

from directive.engine.outcomes import Meaning
from directive.engine.policy import Policy
from directive.engine.reuse import RESTRICTIONS
from directive.in_force import in_force
from intake.api.public.library.models import Publication, PublishedFile
from intake.casework.consultations.models import HeldBackFile
from intake.casework.searches.models import ProductionFile, Withdrawal
from intake.casework.searches.stops import TAKEN_BACK, Ground, stops_on
from priors.models import Production

# A narrow search is a fault of the scope, not of the files. Every other restriction bars, as will a new one.
HARMLESS = "narrowed"


def bars_to_publishing(production: Production, policy: Policy) -> list[str]:
    """In words, what `unbarred` asks of the database."""
    bars = [RESTRICTIONS.get(reason, reason) for reason in production.restricted if reason != HARMLESS]
    if production.status in _outcomes_without_a_release(policy):
        bars.append(f"its outcome is “{production.status.replace('_', ' ')}”")
    return bars


def unbarred(path: str = "") -> Q:
    """Narrows a query, through `path` to the publication. What is shown must still pass `on_show`."""
    restricted = f"{path}production__restricted"
    return (
        Q(**{f"{path}is_taken_down": False})
        & (Q(**{restricted: []}) | Q(**{restricted: [HARMLESS]}))
        & ~Q(**{f"{path}production__status__in": _outcomes_without_a_release(in_force().policy)})
    )


def newest_first() -> QuerySet[Publication]:
    """To be paged, and each page passed through `less_stopped`."""
    return Publication.objects.filter(unbarred()).order_by("-published_at", "-pk")


def on_show(ids: Iterable[int]) -> list[Publication]:
    return less_stopped(Publication.objects.filter(unbarred(), pk__in=list(ids)))


def less_stopped(publications: Iterable[Publication]) -> list[Publication]:
    """Less those with a file that is taken back or held back, here or as a copy anywhere else."""
    listed = list(publications)
    stopped = {file.publication_id for file in _stopped_files(listed)}
    return [one for one in listed if one.pk not in stopped]


def why_hidden(publications: Sequence[Publication]) -> dict[Publication, str]:
    """For staff. Empty for one that is on show."""
    policy = in_force().policy
    stopped = {
        file.publication_id: [f"{file} has been taken back or is held for a consultation"]
        for file in _stopped_files(publications)
    }
    reasons = {
        one: ["taken down by staff"] * one.is_taken_down
        + (bars_to_publishing(one.production, policy) or stopped.get(one.pk, []))
        for one in publications
    }
    return {one: "; ".join(own) for one, own in reasons.items()}


def _stopped_files(publications: Iterable[Publication]) -> list[PublishedFile]:
    """The database picks the few that may be, so that the gate is not asked about thousands."""
    same = Q(checksum=OuterRef("checksum"))
    recalled = ProductionFile.objects.filter(same, production__restricted__icontains='"recalled"')
    is_suspect = (
        Exists(recalled) | Exists(Withdrawal.objects.filter(same)) | Exists(HeldBackFile.objects.filter(same))
    )
    files = PublishedFile.objects.filter(is_suspect, publication__in=publications).select_related("source")
    stops = stops_on([file.checksum for file in files], None, (*TAKEN_BACK, Ground.CONSULTATION))
    return [file for file in files if file.checksum in stops or file.source.is_withdrawn]


def _outcomes_without_a_release(policy: Policy) -> list[str]:
    nothing = (Meaning.WITHHELD, Meaning.NO_RECORDS)
    return [outcome for outcome in policy.release_status if policy.meaning(outcome) in nothing]
