"""A person vouches for what an unverified or narrowed prior says was searched."""

from directive.engine.scope import SELECTORS
from directive.in_force import in_force
from directive.priors_json import UNKNOWN_MATTER, UNKNOWN_OUTCOME, PriorEntry
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import record, writing
from foia.refusal import RefusedError
from intake.casework.cases.models import Case
from intake.office.imports.models import Mention
from priors import actions as priors
from priors.models import Prior
from priors.subjects import with_joined_matters

# These are doubts about its scope. No other restriction is lifted here.
LIFTED = frozenset({"unverified", "narrowed"})


def can_verify(prior: Prior) -> bool:
    return not LIFTED.isdisjoint(prior.production.restricted)


@writing()
def verify(prior: Prior, entry: PriorEntry, version: int, *, actor: User, case: Case | None = None) -> Prior:
    """`entry` is the prior as corrected, and `version` is the one that the officer was shown."""
    require(actor, Role.OFFICER)
    prior = Prior.objects.select_related("production").get(pk=prior.pk)
    if not can_verify(prior):
        raise RefusedError(f"{prior} has already been verified.")
    if prior.version != version:
        raise RefusedError(f"{prior} was changed while this page was open. Open it again, and check it.")
    if UNKNOWN_MATTER in entry.matters or entry.status == UNKNOWN_OUTCOME:
        raise RefusedError(f"{prior} cannot be verified until its matter and its outcome are known.")
    verb = "Verified" if "unverified" in prior.production.restricted else "Restated"
    kept = [reason for reason in prior.production.restricted if reason not in LIFTED]
    restricted = [reason for reason in dict.fromkeys([*kept, *entry.restricted]) if reason != "unverified"]
    _pass_on_selectors(prior, entry, actor)
    entry = with_joined_matters(entry.model_copy(update={"restricted": restricted}), in_force().policy)
    prior = priors.change_prior(prior, entry, actor=actor, role=Role.OFFICER)
    Mention.objects.filter(row__prior=prior).delete()
    record(f"prior.{verb.lower()}", prior.audit_subject, f"{verb} {prior}", actor=actor)
    if case:
        case.audit("case.prior_verified", f"{verb} {prior}", actor=actor)
    return prior


def _pass_on_selectors(prior: Prior, entry: PriorEntry, actor: User) -> None:
    """The other boxes of its production lose the restriction too, so they take on a limit that is new."""
    added = [kind for kind in SELECTORS if getattr(entry, kind) and not getattr(prior, kind)]
    for other in prior.production.priors.exclude(pk=prior.pk):
        limits: dict[str, list[str]] = {
            kind: getattr(entry, kind) for kind in added if not getattr(other, kind)
        }
        limited = with_joined_matters(other.entry().model_copy(update=limits), in_force().policy)
        priors.change_prior(other, limited, actor=actor, role=Role.OFFICER)
