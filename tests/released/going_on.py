"""Run inside an upgraded desk: its history replays, and every open case can be taken further."""

from foia.accounts.models import Role, User
from intake.casework.cases.finding import case_to_show
from intake.casework.cases.models import Case, Proposal, State
from intake.casework.decisions.actions import uphold
from intake.casework.searches.models import SearchState
from intake.oversight.record.replay import replay
from tests.support.cases import confirm_case
from tests.support.closing import close_now, searched


def main():
    officer, supervisor = (User.objects.filter(role=role).first() for role in (Role.OFFICER, Role.SUPERVISOR))
    old = list(Proposal.objects.all())
    assert len(old) >= 40
    assert [(one, replay(one)) for one in old if not replay(one).is_same] == []

    decided = list(Case.objects.filter(state=State.DECIDED))
    proposed = list(Case.objects.filter(state=State.PROPOSED).exclude(proposal__disposition=""))
    assert min(len(decided), len(proposed)) >= 5
    for case in proposed:
        # As from a page that was drawn before the upgrade.
        assert case_to_show(case.reference).proposal_id == case.proposal_id, case
        assert confirm_case(case, officer).proposal in old
    uphold(Case.objects.filter(state=State.WITH_SUPERVISOR).earliest("number").decision, "", actor=supervisor)
    # One that waits for another's search goes last.
    for case in sorted(decided, key=lambda case: case.searches.filter(state=SearchState.WAITING).exists()):
        close_now(searched(case, officer), officer, exemptions=["(b)(6)"])
    assert not Case.objects.filter(pk__in=[case.pk for case in decided]).exclude(state=State.CLOSED).exists()
