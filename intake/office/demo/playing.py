"""Play the script through the desk's own task and actions. Nothing in it says what a reading should be."""

import logging
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from directive.in_force import in_force
from foia.accounts.models import Role, User
from foia.refusal import RefusedError
from intake.casework.cases.actions.opening import Particulars, open_case
from intake.casework.cases.models import Case
from intake.casework.cases.tasks import read_case
from intake.office.demo.sample import Scene
from intake.office.demo.steps import Steps

log = logging.getLogger(__name__)


def play(scenes: Sequence[Scene], advance: Callable[[int], None] = lambda steps: None) -> None:
    officer, supervisor = (User.objects.get(role=role) for role in (Role.OFFICER, Role.SUPERVISOR))
    cases: dict[str, Case] = {}
    with _reading_offline():
        for scene in scenes:
            if scene.text:
                cases[scene.case] = _arrive(scene, officer)
            case = cases[scene.case]
            try:
                for step, *arguments in scene.steps:
                    case.refresh_from_db()
                    getattr(Steps(case, cases, officer, supervisor), step)(*arguments)
            except RefusedError as refusal:
                log.warning("The demo left %s as it stood: %s", case, refusal)
            advance(1)


def _arrive(scene: Scene, officer: User) -> Case:
    particulars = Particulars(
        received_on=in_force().today() - timedelta(scene.days_ago),
        requester_name=scene.requester,
        requester_org=scene.organisation,
        requester_email=f"{scene.requester.lower().replace(' ', '.')}@example.org",
    )
    case, _ = open_case(scene.text.strip(), particulars, actor=officer)
    read_case(case.number)
    return case


@contextmanager
def _reading_offline() -> Iterator[None]:
    """A language model that is set up should not be paid, or waited for, to read the sample."""
    chosen = os.environ.get("FOIA_READER", "")
    os.environ["FOIA_READER"] = "offline"
    try:
        yield
    finally:
        os.environ["FOIA_READER"] = chosen
