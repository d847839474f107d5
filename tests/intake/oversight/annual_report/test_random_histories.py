"""Three years of random work, done through the real actions, against a tally kept as it happens."""

import random
from collections import Counter
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal

import pytest

from directive.actions import change_rules
from directive.clocks import ClockEvent, EventKind, Holiday
from directive.in_force import in_force
from foia.refusal import RefusedError
from intake.casework.appeals.actions import appeal_case, end_appeal
from intake.casework.billing.actions import record_payment, void
from intake.casework.billing.models import Payment
from intake.casework.cases.actions.clock import enter_event
from intake.casework.cases.models import OPEN, Case, State
from intake.casework.deadlines.actions import add_holiday
from intake.casework.decisions.actions import refer
from intake.casework.searches.actions import closing
from intake.casework.searches.actions.reopening import reopen
from intake.casework.searches.models import WITHOUT_SEARCH, Appeal, AppealResult, ClosingKind
from intake.casework.tracks import actions as tracks
from intake.casework.tracks.models import DeterminationResult, RequestKind, Track
from intake.office.demo.playing import as_of
from intake.office.retention.actions import erase, set_period
from intake.office.retention.eligibility import erasable
from intake.office.setup.loading import load_office
from intake.oversight.review.actions import set_aside
from tests.support.annual_report import FLOW, report_of
from tests.support.cases import proposed_case
from tests.support.closing import closed, marina_emails

YEARS = (2027, 2028, 2029)


class Office:
    """Each public method is something that may happen. Some are refused, as they would be on the page."""

    def __init__(self, seed, actor):
        self.random, self.actor, self.done = random.Random(seed), actor, set()

    def receive(self):
        month = date(2001, 1, 1) + timedelta(40 * Case.objects.count())
        item = marina_emails(window_from=month, window_to=month + timedelta(30))
        proposed_case(item, received_on=self._today, requester_name="Mara Quill")

    def answer(self):
        outcome = self.random.choice(["released_in_full", "released_in_part"])
        cited = ["(b)(5)", "b5 and b6"] if outcome == "released_in_part" else []
        closed(self._case(State.PROPOSED, State.DECIDED), self.actor, outcome=outcome, exemptions=cited)

    def withdraw(self):
        closing.close_as_withdrawn(self._case(*OPEN), "", actor=self.actor)

    def repeat(self):
        closing.close_as_repeat(self._case(*OPEN), self._case(*OPEN), "", actor=self.actor)

    def refuse(self):
        kind = self.random.choice(WITHOUT_SEARCH)
        address = "https://example.org/" if kind == ClosingKind.ALREADY_PUBLIC else ""
        details = {"explanation": "As said.", "address": address, "exemptions": ["(b)(1)"]}
        closing.close_without_search(self._case(*OPEN), kind, actor=self.actor, **details)

    def refer(self):
        refer(self._case(State.PROPOSED), "The county", "", actor=self.actor)

    def take_back_referral(self):
        set_aside(self._case(State.REFERRED).decision, "They are ours.", actor=self.actor)

    def reopen(self):
        reopen(self._case(State.CLOSED), "More was found.", actor=self.actor)

    def appeal(self):
        appeal_case(self._case(State.CLOSED, State.REFERRED), self._today, "Too little.", actor=self.actor)

    def decide_appeal(self):
        result = self.random.choice(list(AppealResult)[1:])
        end_appeal(self._one(Appeal.objects.pending()), result, self._today, "As said.", actor=self.actor)

    def change_track(self):
        tracks.set_track(self._case(*OPEN), self.random.choice(list(Track)), actor=self.actor)

    def answer_special_request(self):
        case, kind = self._case(*OPEN), self.random.choice(list(RequestKind))
        with suppress(RefusedError):
            tracks.record_request(case, kind, case.received_on, actor=self.actor)
        result = self.random.choice([DeterminationResult.GRANTED, DeterminationResult.DENIED])
        tracks.determine(case, kind, result, self._today, "As said.", actor=self.actor)

    def change_clock(self):
        kind = self.random.choice([EventKind.EXTENDED, EventKind.FEE_ASKED, EventKind.FEE_SETTLED])
        enter_event(self._case(*OPEN), ClockEvent(kind, self._today), "As said.", actor=self.actor)

    def pay(self):
        record_payment(self._case(*OPEN), Decimal("12.50"), self._today, actor=self.actor)

    def void_payment(self):
        void(self._one(Payment.objects.standing()), "It bounced.", actor=self.actor)

    def erase(self):
        erase([self._one(erasable(in_force()))], actor=self.actor)

    def change_directive(self):
        meaning = self.random.choice(["released_in_full", "released_in_part"])
        change_rules({"outcome_meanings": {"released_in_part": meaning}}, actor=self.actor)
        add_holiday(Holiday(self._today - timedelta(self.random.randrange(400)), "A storm"), actor=self.actor)

    @property
    def _today(self):
        return in_force().today()

    def _case(self, *states):
        return self._one(Case.objects.filter(state__in=states, erasure=None))

    def _one(self, rows):
        if not (listed := list(rows.order_by("pk"))):
            raise RefusedError("There is none.")
        return self.random.choice(listed)


HAPPENINGS = [name for name in vars(Office) if not name.startswith("_")]


def open_cases():
    return set(Case.objects.filter(state__in=OPEN).values_list("number", flat=True))


def live_a_year(office, year):
    """Returns the cases that were open at any time in it. Work is done in its first and last minutes too."""
    zone = in_force().time_zone
    start, end = (datetime.combine(date(one, 7, 1), time(), zone) for one in (year - 1, year))
    minutes = sorted(office.random.sample(range(1, 365 * 24 * 60 - 1), 44))
    moments = (
        [start] * 3 + [start + timedelta(minutes=one) for one in minutes] + [end - timedelta(minutes=1)] * 3
    )
    ever_open = open_cases()
    for moment in moments:
        with as_of(moment), suppress(RefusedError):
            happening = office.random.choice(HAPPENINGS + ["receive"] * 6 + ["reopen"])
            getattr(office, happening)()
            office.done.add(happening)
        ever_open |= open_cases()
    return ever_open, moments[-1]


def figures_of(report):
    return {name: value for name, value in report.as_json().items() if name != "caveats"}


@pytest.mark.parametrize("seed", range(3))
def test_every_year_balances_and_never_moves(db, cascadia, request, seed):
    with as_of(datetime.fromisoformat("2026-06-01T12:00Z")):
        load_office(cascadia)
        office = Office(seed, request.getfixturevalue("admin"))
        set_period(1, actor=office.actor)
    then, receipts = {}, Counter()
    for year in YEARS:
        at_start = open_cases()
        ever_open, last_minute = live_a_year(office, year)
        with as_of(last_minute):
            report = report_of(year)
            then[year] = figures_of(report)
        counted = [set(getattr(report.caseload, name)) for name in FLOW]
        assert counted == [at_start, ever_open - at_start, ever_open - open_cases(), open_cases()]
        receipts.update(report.caseload.received.keys())

    with as_of(datetime.fromisoformat("2031-01-15T12:00Z")):
        for year in YEARS:
            figures = figures_of(report_of(year))
            at_start, received, processed, at_end = (figures[name] for name in FLOW)
            assert figures == then[year]
            assert (
                at_start + received - processed == at_end == report_of(year + 1).as_json()["pending_at_start"]
            )
            assert sum(figures["dispositions"].values()) == processed > 0
    assert len(office.done) >= len(HAPPENINGS) - 3, "Too much was refused."
    assert max(receipts.values()) > 1, "No case was reopened in a later year, so choose another seed."
