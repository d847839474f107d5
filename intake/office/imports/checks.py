"""The unverified priors that are worth an officer's time, each ready to be verified."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from directive.engine.reuse import bars_to_reuse
from directive.in_force import InForce
from directive.priors_json import UNKNOWN_OUTCOME, PriorEntry
from intake.casework.cases.models import Case, MatchedPrior
from intake.office.imports.models import LogRow
from intake.office.imports.verify_form import VerifyForm
from priors.logs.cells import plain_words
from priors.models import Prior

MOST_OFFERED = 5


@dataclass(frozen=True)
class Check:
    prior: Prior
    form: VerifyForm
    row: LogRow | None
    # Why it could not be reused even once verified.
    lasting_bars: tuple[str, ...]

    @property
    def is_unverified(self) -> bool:
        return "unverified" in self.prior.production.restricted

    @property
    def verb(self) -> str:
        return "Verify" if self.is_unverified else "Restate"

    @property
    def siblings(self) -> list[Prior]:
        return [other for other in self.prior.production.priors.all() if other != self.prior]


def check_of(prior: Prior, office: InForce, received: date, data: Any = None) -> Check:
    row = getattr(prior, "log_row", None)
    return Check(prior, VerifyForm(data, prior, office), row, _lasting_bars(prior.entry(), office, received))


def checks_for(case: Case, office: InForce) -> tuple[list[Check], int]:
    """The most promising of the unverified priors that touch a case, and how many others do."""
    touching = case.proposal.not_reusable if case.proposal and case.is_undecided else []
    unverified = [one for one in touching if one.prior_id and "unverified" in one.snapshot["restricted"]]
    asked = _words(case.text)

    def rank(match: MatchedPrior) -> tuple[bool, bool, float]:
        entry, described = match.entry, _words(match.snapshot["subject"])
        likeness = len(asked & described) / max(len(asked | described), 1)
        return bool(_lasting_bars(entry, office, case.received_on)), bool(entry.narrowed_to), -likeness

    best = [match.prior_id for match in sorted(unverified, key=rank)[:MOST_OFFERED]]
    whole = Prior.objects.select_related("production", "log_row__log_import")
    priors = whole.prefetch_related("production__priors").in_bulk(best)
    checks = [check_of(priors[pk], office, case.received_on) for pk in best if pk in priors]
    return checks, len(unverified) - len(checks)


def _lasting_bars(entry: PriorEntry, office: InForce, received: date) -> tuple[str, ...]:
    """Its bars, if the officer were to settle its scope and any unknown outcome in its favour."""
    search, reusable = entry.search(), office.policy.reuse.reusable_release_status
    at_best = replace(
        search,
        status=reusable[0] if reusable and search.status == UNKNOWN_OUTCOME else search.status,
        restricted=tuple(reason for reason in search.restricted if reason not in ("unverified", "narrowed")),
    )
    return bars_to_reuse(at_best, office.policy, received)


def _words(text: str) -> set[str]:
    return {word for word in plain_words(text[:2000]).split() if len(word) > 3}
