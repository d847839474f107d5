"""A worker takes a lease and an attempt number; only the latest attempt writes."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import timedelta
from threading import Event, Thread

from django.conf import settings
from django.db import Error, connection
from django.db.models import Q, QuerySet
from django.utils import timezone

from foia.audit.actions import writing
from intake.casework.cases.actions.proposing import adopt_reading
from intake.casework.cases.models import Case
from intake.casework.cases.moves import end_of_reading
from intake.triage.readers import ChosenReading

ATTEMPTS = 3
FIRST_BACK_OFF = timedelta(seconds=2)
# A worker that is alive but stuck loses its case after this long.
LONGEST_READING = timedelta(minutes=15)


def unleased() -> QuerySet[Case]:
    return Case.objects.filter(Q(lease_until=None) | Q(lease_until__lte=timezone.now()), is_being_read=True)


@writing()
def claim(number: int) -> Case | None:
    """The case with a new attempt number, or None if it needs no reading or another worker has it."""
    case = unleased().filter(number=number).first()
    if case is None:
        return None
    if case.attempts_left == 0:
        _give_up(case)
        return None
    case.update(
        attempt=case.attempt + 1,
        attempts_left=case.attempts_left - 1,
        lease_until=timezone.now() + _term(),
        queued_at=None,
    )
    return case


@contextmanager
def holding(claimed: Case) -> Iterator[None]:
    """Renew the lease while the work goes on. It can then be short, and a dead worker is soon replaced."""
    done, give_up_at = Event(), timezone.now() + LONGEST_READING

    def renew() -> None:
        with closing(connection):
            while not done.wait(_term().total_seconds() / 4) and timezone.now() < give_up_at:
                with suppress(Error), writing():
                    _latest(claimed).update(lease_until=timezone.now() + _term())

    renewer = Thread(target=renew, name="lease", daemon=True)
    renewer.start()
    try:
        yield
    finally:
        done.set()
        renewer.join()


@writing()
def finish(claimed: Case, chosen: ChosenReading, seconds: float) -> None:
    if case := _latest(claimed).first():
        adopt_reading(case, chosen.reading, actor=None, other=chosen.other, seconds=seconds)


@writing()
def fail(claimed: Case) -> None:
    """Keep the lease for a back-off that doubles; the sweeper then queues the case again."""
    if case := _latest(claimed).first():
        if case.attempts_left == 0:
            _give_up(case)
        else:
            case.update(
                lease_until=timezone.now() + FIRST_BACK_OFF * 2 ** (ATTEMPTS - 1 - case.attempts_left)
            )


def forgotten(most: int) -> list[int]:
    """Cases that no worker holds or has lately been told of, now marked as queued."""
    now = timezone.now()
    waiting = unleased().filter(Q(queued_at=None) | Q(queued_at__lte=now - _term()))
    numbers = list(waiting.order_by("number").values_list("number", flat=True)[:most])
    if numbers:
        with writing():
            Case.objects.filter(number__in=numbers).update(queued_at=now)
    return numbers


@writing()
def release_all() -> None:
    Case.objects.filter(is_being_read=True).update(lease_until=None, queued_at=None)


def _term() -> timedelta:
    """How long a lease lasts, and how long a wake-up may go unanswered before it is taken for lost."""
    return timedelta(seconds=settings.READING_LEASE_SECONDS)


def _latest(claimed: Case) -> QuerySet[Case]:
    return Case.objects.filter(number=claimed.number, attempt=claimed.attempt, is_being_read=True)


def _give_up(case: Case) -> None:
    problem = f"The request could not be read in {ATTEMPTS} attempts."
    case.update(problem=problem, **end_of_reading(case))
    case.audit("case.unread", problem, actor=None)
