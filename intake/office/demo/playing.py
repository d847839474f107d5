"""Play the script through the desk's own task and actions. Nothing in it says what a reading should be."""

import logging
import os
import pkgutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, time, timedelta
from importlib import import_module
from operator import itemgetter
from typing import Any
from unittest import mock

from django.utils import timezone

from directive.in_force import in_force
from foia.accounts.models import Role, User
from foia.refusal import RefusedError
from intake.casework.cases.actions.opening import Particulars, open_case
from intake.casework.cases.models import Case
from intake.casework.cases.tasks import read_case
from intake.office.demo import steps
from intake.office.demo.sample import Scene
from intake.office.demo.stage import STEPS, Stage

log = logging.getLogger(__name__)

OPENING_TIME = time(9)


def play(scenes: Sequence[Scene], advance: Callable[[int], None] = lambda count: None) -> None:
    """Everything happens in the order, and is dated on the day, that it would have."""
    for module in pkgutil.iter_modules(steps.__path__):
        import_module(f"{steps.__name__}.{module.name}")
    officer, supervisor = (User.objects.get(role=role) for role in (Role.OFFICER, Role.SUPERVISOR))
    cases: dict[str, Case] = {}
    now, stuck = timezone.now(), set[str]()
    with _reading_offline():
        for moment, scene, (step, *arguments) in sorted(_diary(scenes), key=itemgetter(0)):
            with as_of(min(moment, now)):
                if step == "arrive":
                    cases[scene.case] = _arrive(scene, officer)
                    advance(1)
                elif scene.case not in stuck:
                    if case := cases.get(scene.case):
                        case.refresh_from_db()
                    try:
                        STEPS[step].take(Stage(scene.case, cases, officer, supervisor), *arguments)
                    except RefusedError as refusal:
                        log.warning("The demo left %s as it stood: %s", case or step, refusal)
                        stuck.add(scene.case)


@contextmanager
def as_of(moment: datetime) -> Iterator[None]:
    """Sets the clock of the whole process, so it is only for use before the server starts."""
    with mock.patch.object(timezone, "now", return_value=moment):
        yield


def _diary(scenes: Sequence[Scene]) -> Iterator[tuple[datetime, Scene, list[Any]]]:
    office = in_force()
    for scene in scenes:
        day = office.today() - timedelta(scene.days_ago)
        moment = datetime.combine(day, OPENING_TIME, office.time_zone) + timedelta(minutes=7 * scene.place)
        if scene.text:
            yield moment.astimezone(UTC), scene, ["arrive"]
        for name, *arguments in scene.steps:
            if name == "wait":
                moment += timedelta(days=arguments[0])
            else:
                moment += timedelta(days=STEPS[name].days_taken, minutes=11)
                yield moment.astimezone(UTC), scene, [name, *arguments]


def _arrive(scene: Scene, officer: User) -> Case:
    particulars = Particulars(
        received_on=in_force().today(),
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
