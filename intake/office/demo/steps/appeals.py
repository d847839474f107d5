"""Appeals, consultations, sign-offs and legal holds."""

from datetime import timedelta

from directive.in_force import in_force
from intake.casework.appeals.actions import appeal_case, end_appeal
from intake.casework.consultations import actions as consultations
from intake.casework.consultations.models import ConsultationResult, Consulted
from intake.casework.searches.actions import signing
from intake.casework.searches.models import AppealResult
from intake.casework.searches.outgoing import Outgoing
from intake.office.demo.stage import Stage, step
from intake.office.demo.steps.casework import write
from intake.office.retention.holds import place_hold


@step()
def appeal(stage: Stage, grounds: str) -> None:
    appeal_case(stage.case, stage.today, grounds, actor=stage.officer)


@step(days=12)
def decide_appeal(stage: Stage, result: str, reasons: str) -> None:
    pending = stage.case.appeals.pending().get()
    end_appeal(pending, AppealResult(result), stage.today, reasons, actor=stage.supervisor)


@step()
def write_on_appeal(stage: Stage, kind: str) -> None:
    write(stage, kind, appeal=stage.case.appeals.latest("pk").pk)


@step()
def legal_hold(stage: Stage, reason: str) -> None:
    place_hold(stage.case, reason, actor=stage.supervisor)


@step()
def consult(stage: Stage, kind: str, party: str, question: str) -> None:
    """Every file on the case is held back."""
    due_on = stage.today + timedelta(weeks=2)
    enquiry = consultations.Enquiry(
        kind=Consulted(kind), party=party, question=question, asked_on=stage.today, due_on=due_on
    )
    consultations.consult(
        stage.case, enquiry, [file.pk for file in stage.case.files.all()], actor=stage.officer
    )


@step(days=4)
def consultation_answered(stage: Stage, answer: str) -> None:
    asked, result = stage.case.consultations.awaited().get(), ConsultationResult.NO_OBJECTION
    consultations.end_consultation(asked, result, stage.today, answer, actor=stage.officer)


@step()
def sign_off(stage: Stage, comment: str) -> None:
    shown = Outgoing(stage.case, in_force().policy).token
    asked = signing.ask_for_sign_off(stage.case, shown, None, "", actor=stage.officer)
    signing.approve(asked, shown, comment, actor=stage.supervisor)
