from foia.accounts.models import User
from intake.cases.models import Case, Decision


def assign_searches(decision: Decision, *, actor: User) -> None:
    """Called when a decision with a disposition takes effect."""


def cancel_searches(case: Case, *, actor: User) -> None:
    """Called when the decision in effect is sent back or superseded."""
