"""What a step of the demo is, and what it is given to work with."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import TypeVar

from directive.in_force import in_force
from foia.accounts.models import Role, User
from foia.refusal import RefusedError
from intake.casework.cases.models import Case, Decision, Proposal

Action = TypeVar("Action", bound=Callable[..., None])


@dataclass(frozen=True)
class Step:
    take: Callable[..., None]
    days_taken: int


STEPS: dict[str, Step] = {}


def step(days: int = 0) -> Callable[[Action], Action]:
    """Lets scenes call a function by its name, `days` after the step before it. It is given the Stage."""

    def register(function: Action) -> Action:
        if function.__name__ in STEPS:
            raise ValueError(f"The demo has two steps called {function.__name__}.")
        STEPS[function.__name__] = Step(function, days)
        return function

    return register


@dataclass(frozen=True)
class Stage:
    """A step that opens the scene's case itself puts it in `cases`, under `name`."""

    name: str
    cases: dict[str, Case]
    officer: User
    supervisor: User

    @property
    def admin(self) -> User:
        return User.objects.filter(role=Role.ADMIN).earliest("pk")

    @property
    def today(self) -> date:
        return in_force().today()

    @property
    def case(self) -> Case:
        return self.cases[self.name]

    @property
    def proposal(self) -> Proposal:
        if self.case.proposal is None:
            raise RefusedError("It has no proposal.")
        return self.case.proposal

    @property
    def decision(self) -> Decision:
        if self.case.decision is None:
            raise RefusedError("It has no decision.")
        return self.case.decision
