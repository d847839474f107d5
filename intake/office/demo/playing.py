"""Play the script through the desk's own task and actions. Nothing in it says what a reading should be."""

import logging
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, time, timedelta
from operator import itemgetter
from unittest import mock

from django.utils import timezone

from directive.in_force import in_force
from foia.accounts.models import Role, User
from foia.refusal import RefusedError
from intake.casework.cases.actions.opening import Particulars, open_case
from intake.casework.cases.models import Case
from intake.casework.cases.tasks import read_case
from intake.office.demo.sample import Scene
from intake.office.demo.steps import Steps

log = logging.getLogger(__name__)

# How long after the step before it each of these is taken. The rest follow within the hour.
DAYS_TAKEN = {"search": 3, "close": 1, "uphold": 1, "send_back": 1, "ask": 1, "extend": 6, "note": 2}
OPENING_TIME = time(9)


def play(scenes: Sequence[Scene], advance: Callable[[int], None] = lambda steps: None) -> None:
    """Everything happens in the order, and is dated on the day, that it would have."""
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
                    case = cases[scene.case]
                    case.refresh_from_db()
                    try:
                        getattr(Steps(case, cases, officer, supervisor), step)(*arguments)
                    except RefusedError as refusal:
                        log.warning("The demo left %s as it stood: %s", case, refusal)
                        stuck.add(scene.case)


@contextmanager
def as_of(moment: datetime) -> Iterator[None]:
    """Sets the clock of the whole process, so it is only for use before the server starts."""
    with mock.patch.object(timezone, "now", return_value=moment):
        yield


def _diary(scenes: Sequence[Scene]) -> Iterator[tuple[datetime, Scene, list[str]]]:
    office = in_force()
    for number, scene in enumerate(scenes):
        day = office.today() - timedelta(scene.days_ago)
        moment = datetime.combine(day, OPENING_TIME, office.time_zone) + timedelta(minutes=7 * number)
        for step in [["arrive"], *scene.steps] if scene.text else scene.steps:
            moment += timedelta(days=DAYS_TAKEN.get(step[0], 0), minutes=11)
            yield moment.astimezone(UTC), scene, step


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
