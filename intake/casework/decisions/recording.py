"""The step that every kind of decision ends in."""

from collections.abc import Mapping, Sequence
from typing import Any

from directive import wording
from foia.accounts.models import User
from intake.casework.cases.models import Basis, Case, Decision, Kind, Proposal, State
from intake.casework.cases.moves import MOVES, Move, apply_move
from intake.casework.cautions.alerts import Alert
from intake.casework.searches.actions.assigning import assign_searches
from priors.models import Prior

_MOVE_OF: Mapping[Kind, Move] = {
    Kind.CONFIRM: Move.CONFIRM,
    Kind.OVERRIDE: Move.OVERRIDE,
    Kind.AS_WRITTEN: Move.SEARCH_AS_WRITTEN,
    Kind.FROM_PRIOR: Move.ANSWER_FROM,
    Kind.TOGETHER: Move.JOIN,
    Kind.CLARIFY: Move.ASK,
    Kind.REFER: Move.REFER,
}


def record_decision(
    case: Case,
    kind: Kind,
    *,
    actor: User,
    proposal: Proposal | None = None,
    reused: Sequence[Prior] = (),
    also_known: Sequence[Prior] = (),
    cautions: Sequence[Alert] = (),
    **fields: Any,
) -> Decision:
    """Runs inside its action's transaction. It rests on the case's proposal, unless another is given.

    `also_known` are priors that were weighed, though they do not touch that proposal.
    """
    proposal = proposal or case.proposal
    decision = Decision.objects.create(
        case=case, proposal=proposal, author=actor, kind=kind, supersedes=case.decisions.last(), **fields
    )
    if decision.disposition and proposal:
        touching = Prior.objects.filter(pk__in=[one.prior_id for one in proposal.touching]).order_by(
            "reference"
        )
        Basis.objects.bulk_create(
            Basis(decision=decision, prior=prior, version=prior.version, sent_again=prior in reused)
            for prior in dict.fromkeys([*reused, *touching, *also_known])
        )
    before, move = case.state, _MOVE_OF[kind]
    to = State.WITH_SUPERVISOR if decision.waits_because else MOVES[move].ends[0]
    apply_move(case, move, to, decision=decision, assignee=case.assignee or actor)
    after = {
        "decision": decision.pk,
        "state": case.state,
        "reused": [prior.reference for prior in reused],
        "acknowledged": [caution.for_the_trail for caution in cautions],
    } | fields
    summary = f"{decision}{', to wait for a supervisor' if decision.waits_because else ''}"
    if cautions:
        summary += f". Acknowledged that {wording.listed(one.concern.value.lower() for one in cautions)}"
    case.audit(f"case.{kind}", summary, actor=actor, before={"state": before}, after=after)
    if case.state == State.DECIDED:
        assign_searches(decision, actor=actor)
    return decision
