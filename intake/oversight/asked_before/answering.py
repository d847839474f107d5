"""Answer all or part of a case from an earlier request's production, on an officer's word."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date

from directive import wording
from directive.engine.reconcile import Disposition
from directive.in_force import in_force
from directive.priors_json import UNKNOWN_OUTCOME
from foia.accounts.models import Role, User
from foia.audit.actions import record, writing
from foia.refusal import RefusedError
from intake.casework.cases.actions.proposing import refresh_proposal
from intake.casework.cases.models import Case, Decision, Kind, Proposal
from intake.casework.cases.moves import Move, require_move
from intake.casework.decisions.actions import require_intact
from intake.casework.decisions.as_written import propose_as_written
from intake.casework.decisions.recording import record_decision
from intake.oversight.asked_before.offer import LIFTED, Offer
from intake.oversight.precedents.earlier import compare_with
from priors import actions as priors
from priors.models import Prior, Production


@dataclass(frozen=True, kw_only=True)
class OfficersWord:
    whole: bool
    fit_for_anyone: bool | None
    # For a part answer: what is still to be found, and who is to look.
    left: str = ""
    custodians: Collection[str] = ()
    # For an imported prior, as the old file shows them.
    status: str = ""
    produced_on: date | None = None
    location: str = ""


def offer_of(case: Case, earlier: Case | Prior) -> Offer:
    if earlier == case:
        raise RefusedError("A request cannot be answered from itself.")
    offer = Offer(case, earlier, compare_with(case, earlier), in_force().policy)
    if not offer.priors:
        raise RefusedError(f"{earlier} has not been answered with anything that the log holds.")
    return offer


def answer_from(
    case: Case, earlier: Case | Prior, shown: str, word: OfficersWord, *, actor: User
) -> Decision:
    """`shown` is the token of the Offer that the officer saw."""
    require_move(case, Move.ANSWER_FROM, actor)
    _check(word)
    offer = offer_of(case, earlier)
    require_intact(offer.sent(whole=word.whole))
    with writing():
        require_move(case, Move.ANSWER_FROM, actor)
        if (offer := _afresh(offer)).token != shown:
            raise RefusedError(f"{case} or {earlier} changed while this page was open. Check them again.")
        lifted = [reason for reason in LIFTED if any(reason in one.restricted for one in offer.productions)]
        _put_on_record(offer, word, actor)
        offer = _afresh(offer)
        proposal = _proposal_for(offer, word)
        case.audit(
            "case.answered_from",
            f"Took {earlier} to answer {'all' if word.whole else 'part'} of it, and to be "
            f"{'fit for anyone' if word.fit_for_anyone else 'only for the person that it is about'}",
            actor=actor,
            after={"earlier": str(earlier), "lifted": lifted, "fit_for_anyone": word.fit_for_anyone},
        )
        return record_decision(
            case,
            Kind.FROM_PRIOR,
            proposal=proposal,
            reused=offer.sent(whole=word.whole),
            also_known=offer.doubtful(proposal.demand),
            disposition=Disposition.DUPLICATE if word.whole else Disposition.PARTIAL,
            residual=[] if word.whole else proposal.line["residual"],
            reason=_grounds(offer, word),
            waits_because=" ".join(offer.needs_supervisor(whole=word.whole)),
            actor=actor,
        )


def _check(word: OfficersWord) -> None:
    if word.fit_for_anyone is None:
        raise RefusedError("Say whether the earlier release is fit for anyone.")
    if not word.whole and not (word.left.strip() and word.custodians):
        raise RefusedError("For a part answer, say what is still to be found, and who is to search for it.")


def _afresh(offer: Offer) -> Offer:
    refresh_proposal(offer.case)
    offer = replace(offer, policy=in_force().policy)
    if not offer.priors:
        raise RefusedError(f"{offer.earlier} is no longer answered with anything that the log holds.")
    return offer


def _put_on_record(offer: Offer, word: OfficersWord, actor: User) -> None:
    """What the officer now knows of the production serves whoever meets it next."""
    if production := offer.to_verify or offer.to_locate:
        location = word.location.strip() or production.location
        if not location and offer.lacks_files(production, word.status if offer.to_verify else ""):
            raise RefusedError("The desk holds none of its files. Say where they are kept.")
        for prior in (one for one in offer.priors if one.production == production):
            changes = {"location": location} | (_verified(prior, production, word) if offer.to_verify else {})
            priors.change_prior(
                prior, prior.entry().model_copy(update=changes), actor=actor, role=Role.OFFICER
            )
            if offer.to_verify:
                summary = f"Verified the outcome of {prior}, but not its scope, to answer {offer.case}"
                record("prior.verified", prior.audit_subject, summary, actor=actor)
    if not word.fit_for_anyone:
        for production in offer.productions:
            priors.restrict(production, "requester_only", actor=actor)


def _verified(prior: Prior, production: Production, word: OfficersWord) -> dict[str, object]:
    """Its scope is still a guess, so it stays narrowed, and never answers a request by itself."""
    if word.status in ("", UNKNOWN_OUTCOME) or word.produced_on is None:
        raise RefusedError(f"Give the outcome of {prior}, and the day on which it was produced.")
    if word.produced_on > in_force().today():
        raise RefusedError("It cannot have been produced after today.")
    kept = [reason for reason in production.restricted if reason not in LIFTED]
    return {
        "status": word.status,
        "produced_on": word.produced_on,
        "search_cutoff": min(prior.search_cutoff, word.produced_on),
        "restricted": [*kept, "narrowed"],
    }


def _proposal_for(offer: Offer, word: OfficersWord) -> Proposal:
    case = offer.case
    if not word.whole:
        return propose_as_written(case, word.custodians, f"Still to be found: {word.left}")
    if case.proposal and case.proposal.disposition:
        return case.proposal
    return propose_as_written(case, [term.key for term in offer.policy.in_use["custodians"]])


def _grounds(offer: Offer, word: OfficersWord) -> str:
    lines = {
        "From": str(offer.earlier),
        "Shared": wording.listed(offer.comparison.shared),
        "Different": "; ".join(one.rstrip(".") for one in offer.differences),
        "Still to be found": "" if word.whole else word.left.strip(),
    }
    return "\n".join(f"{heading}: {words}" for heading, words in lines.items() if words)
