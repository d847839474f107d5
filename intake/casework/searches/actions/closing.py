"""The ways in which a case ends: answered, withdrawn, as a repeat of an open one, or without a search."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from directive import wording
from directive.in_force import in_force
from foia.accounts.models import User
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.casework.cases.actions.proposing import bring_back_followers
from intake.casework.cases.models import Case
from intake.casework.cases.moves import Move, apply_move, require_move
from intake.casework.exemptions.citations import each_once
from intake.casework.searches import outcomes
from intake.casework.searches.actions.producing import produce, restrict_replaced
from intake.casework.searches.actions.releasing import check_stored_files, still_true, write_release
from intake.casework.searches.actions.reopening import settle_earlier_productions
from intake.casework.searches.actions.shared_steps import custodian_of
from intake.casework.searches.actions.waiting import end_waits, settle_waiters
from intake.casework.searches.closing_grounds import contradiction
from intake.casework.searches.models import WITHOUT_SEARCH, Closing, ClosingKind
from intake.casework.searches.outgoing import Outgoing
from intake.casework.searches.withholding_index import exemptions_in, index_of

# The standard paragraph alone would leave the requester unable to put the request right, or to appeal.
NEEDS_EXPLANATION = (
    ClosingKind.NOT_DESCRIBED,
    ClosingKind.IMPROPER,
    ClosingKind.NOT_AGENCY_RECORD,
    ClosingKind.OTHER,
)


@dataclass(frozen=True, kw_only=True)
class ClosingAnswers:
    # The legal outcome of each finished search, by its id.
    outcomes: Mapping[int, str] = field(default_factory=dict)
    exemptions: Sequence[str] = ()
    fit_for_anyone: bool | None = None
    note: str = ""


def close(case: Case, shown: str, answer: ClosingAnswers, *, actor: User) -> Closing:
    """Release whatever has not yet gone out, record the outcome, and write the new priors."""
    check_stored_files(case, shown, actor)
    with writing():
        outgoing = still_true(case, shown, actor)
        _require_finished(outgoing)
        facts = _facts(outgoing, answer)
        if not outgoing.is_empty:
            write_release(outgoing, actor)
        closing = _close(case, ClosingKind.ANSWERED, answer.note, actor, **facts)
        made = [
            produce(closing, search, answer.outcomes[search.pk], outgoing.policy, actor)
            for search in outgoing.done_searches
        ]
        restrict_replaced(closing, actor)
        settle_earlier_productions(case, actor)
        if references := [prior.reference for one in made if one for prior in one.priors.order_by("pk")]:
            summary = f"Entered {wording.listed(references, 5)} in the log"
            case.audit("case.produced", summary, actor=actor, after={"priors": references})
        settle_waiters(case)
        bring_back_followers(case)
        return closing


@writing()
def close_as_withdrawn(case: Case, note: str, *, actor: User | None) -> Closing:
    """With no `actor`, the requester did it on their own page."""
    require_move(case, Move.CLOSE_UNANSWERED, actor)
    return _close_unanswered(case, ClosingKind.WITHDRAWN, note, actor)


@writing()
def close_as_repeat(
    case: Case, first: Case, note: str, *, actor: User, same_requester: bool = False
) -> Closing:
    """`same_requester`: the officer says so, though the two cases do not show it."""
    require_move(case, Move.CLOSE_UNANSWERED, actor)
    first.refresh_from_db()
    if first == case:
        raise RefusedError("A request cannot be a duplicate of itself.")
    if not first.is_open:
        raise RefusedError(f"{first} is no longer open, so this request needs an answer of its own.")
    if not (same_requester or _from_one_requester(case, first)):
        raise RefusedError(
            f"{first} does not show the same requester, and each requester is owed a reply. "
            "If they are one person, say so. If not, let one case wait for the other's search."
        )
    closing = _close_unanswered(case, ClosingKind.REPEAT, note, actor, repeats=first)
    first.audit("case.repeated", f"{case} was closed as a duplicate of this request", actor=actor)
    return closing


@writing()
def close_without_search(
    case: Case,
    kind: ClosingKind,
    *,
    actor: User,
    explanation: str = "",
    address: str = "",
    exemptions: Sequence[str] = (),
    note: str = "",
) -> Closing:
    """Releases nothing, and adds nothing to the log. All but the `note` goes into the final response."""
    require_move(case, Move.CLOSE_UNANSWERED, actor)
    if kind not in WITHOUT_SEARCH or (address and kind != ClosingKind.ALREADY_PUBLIC):
        raise ValueError(f"“{kind}” cannot be closed with these details.")
    explanation, address, cited = explanation.strip(), address.strip(), each_once(exemptions)
    if kind in NEEDS_EXPLANATION and not explanation:
        raise RefusedError("Tell the requester why.")
    if kind == ClosingKind.ALREADY_PUBLIC and not is_web_address(address):
        raise RefusedError("Give the whole web address of the records, starting with https:// or http://.")
    if kind == ClosingKind.NEITHER_CONFIRM_NOR_DENY and not cited:
        raise RefusedError("Cite the exemption that allows the office neither to confirm nor to deny.")
    if why_not := contradiction(case, kind):
        raise RefusedError(why_not)
    facts = {"explanation": explanation, "address": address, "exemptions": cited}
    return _close_unanswered(case, kind, note, actor, **facts)


def is_web_address(text: str) -> bool:
    """Django's URLValidator would refuse the one-word name of a host on the office's own network."""
    try:
        parts = urlsplit(text)
    except ValueError:
        return False
    is_one_word = text.isprintable() and " " not in text
    return is_one_word and parts.scheme in ("http", "https") and bool(parts.hostname)


def _require_finished(outgoing: Outgoing) -> None:
    if unfinished := [custodian_of(search) for search in outgoing.open_searches]:
        raise RefusedError(f"The search of {wording.listed(unfinished, 5)} has no result yet.")
    if parties := [one.party for one in outgoing.consultations]:
        raise RefusedError(f"The case still waits on the consultation with {wording.listed(parties, 5)}.")
    if unreviewed := [file.name for file in outgoing.to_review]:
        raise RefusedError(f"Review {wording.listed(unreviewed, 5)} first.")
    if senders := [custodian_of(search) for search in outgoing.searches_with_uploads]:
        raise RefusedError(f"Add the files that {wording.listed(senders, 5)} uploaded, and review them.")
    if entries := [f"“{entry}”" for entry in outgoing.adrift_withholdings]:
        raise RefusedError(f"Say which search found {wording.listed(entries, 5)}, or remove the entry.")


def _facts(outgoing: Outgoing, answer: ClosingAnswers) -> dict[str, Any]:
    for search in outgoing.done_searches:
        if not (outcome := answer.outcomes.get(search.pk)):
            raise RefusedError(f"Choose the outcome for {custodian_of(search)}.")
        if why := outcomes.objection(outcome, search, outgoing.files_of(search), outgoing.policy):
            words = outcome.replace("_", " ")
            raise RefusedError(f"The search of {custodian_of(search)} cannot be “{words}”: {why}.")
    found = any(search.found for search in outgoing.done_searches)
    if found and answer.fit_for_anyone is None:
        raise RefusedError("Say whether the release is fit for anyone, or only for this requester.")
    overall = outcomes.overall(outgoing, [answer.outcomes[search.pk] for search in outgoing.done_searches])
    inherited = outcomes.exemptions_of(reuse.production for reuse in outgoing.reuses)
    general = each_once([*answer.exemptions, *inherited])
    exemptions = each_once([*exemptions_in(outgoing.withholding_index), *general])
    if outcomes.needs_exemptions(outgoing, overall) and not exemptions:
        raise RefusedError("Something is withheld, so cite the exemptions that allow it.")
    if not general and (uncited := [str(one) for one in outgoing.withholding_index if not one.recorded]):
        raise RefusedError(f"Cite the exemptions for {wording.listed(uncited, 5)}, here or under Files.")
    return {
        "outcome": overall,
        "exemptions": exemptions,
        "fit_for_anyone": answer.fit_for_anyone if found else None,
    }


def _close_unanswered(case: Case, kind: ClosingKind, note: str, actor: User | None, **facts: Any) -> Closing:
    # What an instalment, or an answer before it was reopened, held back stays held back.
    sent = set(case.files.exclude(releases=None))
    redacted = [entry for entry in index_of(case) if entry.file in sent]
    earlier = case.closings.filter(kind=ClosingKind.ANSWERED).last()
    general = earlier.exemptions if earlier and not all(entry.recorded for entry in redacted) else ()
    facts["exemptions"] = each_once([*facts.get("exemptions", ()), *exemptions_in(redacted), *general])
    closing = _close(case, kind, note, actor, **facts)
    settle_earlier_productions(case, actor)
    end_waits(case)
    settle_waiters(case)
    bring_back_followers(case)
    return closing


def _close(case: Case, kind: ClosingKind, note: str, actor: User | None, **facts: Any) -> Closing:
    closing = Closing.objects.create(
        case=case,
        author=actor,
        kind=kind,
        closed_on=in_force().today(),
        decision=case.decision,
        state_before=case.status,
        note=note,
        **facts,
    )
    apply_move(case, Move.CLOSE if kind == ClosingKind.ANSWERED else Move.CLOSE_UNANSWERED)
    after = {
        "closing": closing.pk,
        "kind": kind,
        "outcome": closing.outcome,
        "exemptions": closing.exemptions,
        "fit_for_anyone": closing.fit_for_anyone,
        "reason": note,
    }
    if closing.is_without_search:
        after |= {"explanation": closing.explanation, "address": closing.address}
    case.audit(
        "case.closed", f"Closed: {closing}", actor=actor, before={"state": closing.state_before}, after=after
    )
    return closing


def _from_one_requester(one: Case, other: Case) -> bool:
    """A portal sends many people's requests from one address, so names count before addresses."""
    for attribute in ("requester_name", "requester_email"):
        mine, theirs = (getattr(case, attribute).casefold().split() for case in (one, other))
        if mine and theirs:
            return bool(mine == theirs)
    return False
