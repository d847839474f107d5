"""A person vouches for what an unverified prior says was searched."""

from directive.priors_json import UNKNOWN_MATTER, UNKNOWN_OUTCOME, PriorEntry
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import record, writing
from foia.refusal import RefusedError
from intake.casework.cases.models import Case
from intake.office.imports.models import Mention
from priors import actions as priors
from priors.models import Prior


@writing()
def verify(prior: Prior, entry: PriorEntry, version: int, *, actor: User, case: Case | None = None) -> Prior:
    """`entry` is the prior as corrected, and `version` is the one that the officer was shown."""
    require(actor, Role.OFFICER)
    prior = Prior.objects.select_related("production").get(pk=prior.pk)
    if "unverified" not in prior.production.restricted:
        raise RefusedError(f"{prior} has already been verified.")
    if prior.version != version:
        raise RefusedError(f"{prior} was changed while this page was open. Open it again, and check it.")
    if UNKNOWN_MATTER in entry.matters or entry.status == UNKNOWN_OUTCOME:
        raise RefusedError(f"{prior} cannot be verified until its matter and its outcome are known.")
    # Whether the search was narrowed is part of its scope. No other restriction is lifted here.
    kept = [reason for reason in prior.production.restricted if reason != "narrowed"]
    restricted = [reason for reason in dict.fromkeys([*kept, *entry.restricted]) if reason != "unverified"]
    prior = priors.change_prior(
        prior, entry.model_copy(update={"restricted": restricted}), actor=actor, role=Role.OFFICER
    )
    Mention.objects.filter(row__prior=prior).delete()
    record("prior.verified", prior.audit_subject, f"Verified {prior}", actor=actor)
    if case:
        case.audit("case.prior_verified", f"Verified {prior}", actor=actor)
    return prior
