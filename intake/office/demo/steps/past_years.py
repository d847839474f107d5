"""What the cases of earlier years need besides the other subjects' steps."""

from decimal import Decimal

from intake.casework.billing.actions import record_payment
from intake.casework.searches.actions import reopening
from intake.office.demo.stage import Stage, step


@step()
def reopen(stage: Stage, reason: str) -> None:
    reopening.reopen(stage.case, reason, actor=stage.officer)


@step(days=4)
def pay(stage: Stage, amount: str, note: str) -> None:
    record_payment(stage.case, Decimal(amount), stage.today, note, actor=stage.officer)
