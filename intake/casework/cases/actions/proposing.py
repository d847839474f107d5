"""Turn readings into proposals, and keep undecided proposals true as the log and the directive change."""

import dataclasses
from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256
from typing import Any

from directive.engine.policy import Policy
from directive.engine.reconcile import RULES_VERSION
from directive.engine.scope import AXES
from directive.in_force import InForce, in_force
from foia.accounts.models import User
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.casework.cases.draft_proposal import DraftProposal, draft_proposal
from intake.casework.cases.models import (
    Case,
    MatchedPrior,
    PriorSnapshot,
    Proposal,
    State,
    StoredReading,
    WatchedPart,
)
from intake.casework.cases.models.reading import READING
from intake.casework.cases.moves import Move, apply_move, end_of_reading, require_move, state_to_decide
from intake.casework.cases.sentences import proposal_sentence
from intake.casework.cases.subjects import subject_of
from intake.triage.reading.result import Reading
from priors.changes import parts_to_watch
from priors.models import LogVersion, Prior

READER_NAMES = {"offline": "the offline reader", "model": "the language model", "form": "hand"}


@lru_cache(maxsize=2)
def rules_stamp(policy: Policy) -> str:
    """Changes with the rules that the engine goes by. A new matter, or another name for a term, is none."""
    terms = {
        axis: [
            (term.key, term.default_topics, term.default_custodians, term.retired, term.merged_from)
            for term in policy.terms[axis].values()
            if axis != "matters" or term.default_custodians or term.retired or term.merged_from
        ]
        for axis in AXES
    }
    rules = {field.name: getattr(policy, field.name) for field in dataclasses.fields(policy)} | terms
    return sha256(repr((RULES_VERSION, rules)).encode()).hexdigest()[:16]


def present_check(office: InForce) -> dict[str, Any]:
    """What a case's columns say once its proposal is held against the directive and the log as they are."""
    return {
        "checked_against": f"{rules_stamp(office.policy)}:{office.revision}",
        "checked_log_version": LogVersion.current(),
    }


@writing()
def adopt_reading(
    case: Case, reading: Reading, *, actor: User | None, other: Reading | None = None, seconds: float = 0
) -> Proposal:
    """Store a reading and propose from it. Any reading still under way is outdated by this."""
    office = in_force()
    if actor is None or case.proposal is None:  # An officer's later readings keep what is not yet settled.
        unread = [part for file in case.arrived_files.all() for part in file.unread]
        reading, other = reading.with_unread(unread), other and other.with_unread(unread)
    else:
        other = case.proposal.reading.other
    seen = draft_proposal(reading, office.policy, case.received_on)
    stored = StoredReading.objects.create(
        case=case,
        reader=reading.reader,
        author=actor,
        content=READING.dump_python(reading, mode="json"),
        other_content=other and READING.dump_python(other, mode="json"),
        seconds=seconds,
    )
    case.audit(
        "case.read",
        _how_read(case, reading, actor),
        actor=actor,
        before=case.proposal and {"items": case.proposal.items},
        after={
            "items": [item.as_json() for item in seen.assessment.items],
            "reader": reading.reader,
            "seconds": round(seconds, 3),
        },
    )
    _follow_with_subject(case, reading, office.policy)
    proposal = _propose(case, stored, seen, office, "Proposed")
    state = State.WITH_REQUESTER if case.decision else State.PROPOSED
    apply_move(case, Move.PROPOSE, state, problem="", **end_of_reading(case))
    return proposal


@writing()
def correct_reading(case: Case, reading: Reading, replacing: int | None, *, actor: User) -> Proposal:
    require_reading_shown(case, replacing, actor)
    return adopt_reading(case, reading, actor=actor)


def require_reading_shown(case: Case, replacing: int | None, actor: User) -> None:
    """`replacing` is the id of the reading that the officer was shown."""
    require_move(case, Move.READ, actor)
    if (case.proposal and case.proposal.reading_id) != replacing:
        raise RefusedError("The reading was changed while this page was open, so nothing was recorded.")


def refresh_proposal(case: Case) -> None:
    """Propose again if the answer, or a prior behind it, has changed. Only writing takes the lock."""
    case.refresh_from_db()
    if not (case.is_undecided and case.proposal):
        return
    office, proposal, received_on = in_force(), case.proposal, case.received_on
    check = present_check(office)
    seen = draft_proposal(proposal.reading.reading, office.policy, received_on)
    is_redated = proposal.received_on != received_on
    is_same = seen.matches(proposal) and not is_redated
    with writing():
        case.refresh_from_db()
        is_untouched = case.is_undecided and (case.proposal_id, case.received_on) == (
            proposal.pk,
            received_on,
        )
        if not is_untouched or check != present_check(in_force()):
            # Somebody wrote meanwhile. Nobody can now, so a second try is the last.
            refresh_proposal(case)
        elif is_same:
            _note_check(case, seen, office)
        else:
            cause = "the received date" if is_redated else "the log or the directive"
            _propose(case, proposal.reading, seen, office, f"Proposed again, as {cause} changed")


def _note_check(case: Case, seen: DraftProposal, office: InForce, **columns: Any) -> None:
    case.update(**present_check(office), **columns)
    case.watched_parts.all().delete()
    parts = parts_to_watch(seen.assessment.demand, office.policy)
    WatchedPart.objects.bulk_create((WatchedPart(case=case, part=part) for part in parts), 1000)


def _how_read(case: Case, reading: Reading, actor: User | None) -> str:
    if not (actor and case.proposal):
        return f"Read by {READER_NAMES[reading.reader]}"
    was, now = (
        [(item.stated, item.limits) for item in one.items] for one in (case.proposal.reading.reading, reading)
    )
    return f"{'Checked' if was == now else 'Corrected'} by hand"


def _follow_with_subject(case: Case, reading: Reading, policy: Policy) -> None:
    """A subject that the desk made up follows the reading. One that a person gave stays."""
    earlier = case.proposal.reading.reading if case.proposal else None
    if case.subject in (subject_of(case.text, earlier, policy), subject_of("", None, policy)):
        case.update(subject=subject_of(case.text, reading, policy))


@writing()
def back_to_officer(case: Case, move: Move) -> None:
    """Set the decision aside, and propose from the log as it now stands."""
    apply_move(case, move, state_to_decide(case), decision=None)
    refresh_proposal(case)


@writing()
def bring_back_followers(case: Case) -> None:
    """The case has ended, so those that were worked together with it are to be decided by what it left."""
    for follower in case.followers:
        follower.audit("case.left", f"{case} has ended, so this is to be decided", actor=None)
        back_to_officer(follower, Move.LEAVE)


def store_proposal(case: Case, reading: StoredReading, seen: DraftProposal, office: InForce) -> Proposal:
    line, result = seen.assessment.as_line(), seen.assessment.reconciliation
    proposal = Proposal.objects.create(
        case=case,
        reading=reading,
        revision_id=office.revision,
        rules_version=RULES_VERSION,
        received_on=case.received_on,
        route=line["route"],
        disposition=line["disposition"] or "",
        line=line,
        strips=seen.strips,
        contests=list(result.contested) if result else [],
    )
    MatchedPrior.objects.bulk_create(
        MatchedPrior(
            proposal=proposal,
            prior=prior,
            reference=prior.reference,
            version=prior.version,
            prior_snapshot=snapshot,
            bars=line["not_reusable"].get(prior.reference, []),
        )
        for prior, snapshot in zip(seen.touching, _snapshots_of(seen.touching), strict=True)
    )
    if seen.held_back:
        proposal.held_back.set(_snapshots_of(seen.held_back))
    return proposal


def _snapshots_of(priors: Sequence[Prior]) -> list[PriorSnapshot]:
    """A prior's latest snapshot serves for as long as it is true."""
    latest = {one.prior_id: one for one in PriorSnapshot.objects.filter(prior__in=priors).order_by("pk")}
    snapshots = []
    for prior in priors:
        content, kept = prior.snapshot(), latest.get(prior.pk)
        snapshots.append(
            kept if kept and kept.content == content else PriorSnapshot(prior=prior, content=content)
        )
    PriorSnapshot.objects.bulk_create([one for one in snapshots if one.pk is None], 1000)
    return snapshots


def _propose(case: Case, reading: StoredReading, seen: DraftProposal, office: InForce, lead: str) -> Proposal:
    proposal = store_proposal(case, reading, seen, office)
    summary = f"{lead}: {proposal_sentence(proposal.line, office.policy)}"
    case.audit("case.proposed", summary, actor=None, before=_gist(case.proposal), after=_gist(proposal))
    _note_check(case, seen, office, proposal=proposal)
    return proposal


def _gist(proposal: Proposal | None) -> dict[str, object] | None:
    if proposal is None:
        return None
    fields = ("route", "disposition", "matched_priors", "residual_from", "residual_to")
    stated = {key: value for key, value in proposal.line.items() if key in fields}
    return {"proposal": proposal.pk, "revision": proposal.revision_id, **stated}
