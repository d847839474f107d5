"""Run inside an upgraded desk: its history replays, and every open case can be taken further."""

from directive.in_force import in_force
from foia.accounts.models import Role, User
from intake.casework.cases.finding import case_to_show
from intake.casework.cases.models import Case, Proposal, State
from intake.casework.consultations.actions import end_consultation
from intake.casework.consultations.models import ConsultationResult
from intake.casework.custodians.actions.accepting import take_files
from intake.casework.custodians.models import SearchOrder
from intake.casework.decisions.actions import uphold
from intake.casework.identity.actions import record_check
from intake.casework.identity.models import IdentityStatus
from intake.casework.identity.status import is_unverified
from intake.casework.searches.actions.files import review_file
from intake.casework.searches.models import FileStatus, SearchState
from intake.oversight.record.replay import replay
from tests.support.cases import confirm_case
from tests.support.closing import close_now, searched


def see_to_what_waits(case, officer):
    """What an officer must do before closing, beyond the searches."""
    today = in_force().today()
    for order in SearchOrder.objects.filter(search__case=case, files__isnull=False).distinct():
        take_files(order, actor=officer)
    for file in case.files.filter(status=FileStatus.UNREVIEWED):
        review_file(file, FileStatus.WHOLE, file.search, actor=officer)
    for consultation in case.consultations.awaited():
        end_consultation(consultation, ConsultationResult.NO_OBJECTION, today, "None.", actor=officer)
    if is_unverified(case):
        record_check(case, IdentityStatus.VERIFIED, today, "A passport", actor=officer)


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
        see_to_what_waits(case, officer)
        close_now(searched(case, officer), officer, exemptions=["(b)(6)"])
    assert not Case.objects.filter(pk__in=[case.pk for case in decided]).exclude(state=State.CLOSED).exists()
