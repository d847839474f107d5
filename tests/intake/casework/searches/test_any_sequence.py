"""Random sequences of real actions, held against a model that keeps plain sets of cell-days."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import product
from random import Random

import pytest

from directive.engine.scope import AXES, Item
from foia.refusal import RefusedError
from intake.casework.cases.actions.proposing import refresh_proposal
from intake.casework.cases.draft_proposal import draft_proposal
from intake.casework.cases.models import State
from intake.casework.decisions.actions import uphold
from intake.casework.searches.actions.closing import close_as_withdrawn
from intake.casework.searches.actions.reopening import reopen
from intake.casework.searches.actions.withdrawing import recall
from intake.casework.searches.bundle import released_files
from intake.casework.searches.models import FileStatus, SearchState
from intake.oversight.review.actions import set_aside
from intake.triage.reading.result import Reading, ReadItem
from tests.support.cases import RECEIVED, proposed_case
from tests.support.closing import attach, close_now, confirmed, record

FIRST_DAY, DAYS, STEPS = date(2025, 1, 1), 6, 70
VALUES = (
    ("sunset-marina",),
    ("personnel",),
    ("Enforcement Division", "Permitting Office"),
    ("email", "memo"),
)


def cell_days(*scopes):
    """Of boxes as JSON."""
    return {
        (*cell, day)
        for box in scopes
        for cell in product(*(box[axis] for axis in AXES))
        for day in (FIRST_DAY + timedelta(number) for number in range(DAYS))
        if box["window_from"] <= str(day) <= box["window_to"]
    }


@dataclass
class Searched:
    """What the test knows of one search, without asking the log."""

    case: int
    cell_days: set
    checksum: str
    is_whole_release: bool
    fit_for_anyone: bool = False
    is_closed: bool = False
    is_recalled: bool = False

    @property
    def is_reusable(self):
        return self.is_whole_release and self.fit_for_anyone and self.is_closed and not self.is_recalled


@dataclass
class Office:
    random: Random
    officer: object
    supervisor: object
    cases: list = field(default_factory=list)
    searched: dict = field(default_factory=dict)
    seen: Counter = field(default_factory=Counter)

    def reusable(self):
        return set().union(*(one.cell_days for one in self.searched.values() if one.is_reusable))

    def pick(self, *states):
        for case in self.cases:
            case.refresh_from_db()
        return next(
            (case for case in self.random.sample(self.cases, len(self.cases)) if case.state in states), None
        )

    def item(self):
        first, last = sorted(FIRST_DAY + timedelta(self.random.randrange(DAYS)) for _ in "ab")
        keys = (tuple(self.random.sample(values, self.random.randint(1, len(values)))) for values in VALUES)
        return Item(*keys, first, last)

    def arrive(self):
        self.cases.append(proposed_case(*(self.item() for _ in range(self.random.randint(1, 2)))))

    def decide(self):
        if not (case := self.pick(State.PROPOSED)):
            return self.arrive()
        refresh_proposal(case)
        if confirmed(case, self.officer).state == State.WITH_SUPERVISOR:
            uphold(case.decision, "", actor=self.supervisor)
        searches = case.searches.exclude(state=SearchState.CANCELLED)
        assigned = [cell_days(*search.scope) for search in searches]
        assert set().union(*assigned) == cell_days(*case.proposal.items) - self.reusable()
        assert sum(map(len, assigned)) == len(set().union(*assigned))
        self.seen[case.decision.disposition] += 1
        return None

    def search(self, search):
        kind = self.random.choice(["whole"] * 5 + ["short", "narrowed", "nothing", "withheld"])
        cutoff = search.period.first if kind == "short" else search.period.last
        record(
            search,
            self.officer,
            found=kind != "nothing",
            cutoff=cutoff,
            narrowed_to="a" * (kind == "narrowed"),
        )
        status = {"withheld": FileStatus.WITHHELD, "nothing": FileStatus.WORKING}.get(kind, FileStatus.WHOLE)
        file = attach(search.case, self.officer, "found.pdf", str(search.pk).encode(), search, status)
        reached = {one for one in cell_days(*search.scope) if one[-1] <= cutoff}
        self.searched[search.pk] = Searched(
            search.case_id, reached, file.checksum, kind in ("whole", "short")
        )

    def close(self):
        if not (case := self.pick(State.DECIDED)):
            return
        for search in case.searches.filter(state=SearchState.PENDING):
            self.search(search)
        own = [self.searched[search.pk] for search in case.searches.filter(state=SearchState.DONE)]
        sent_before, fit = set(released_files(case)), self.random.random() < 0.85
        try:
            close_now(case, self.officer, fit_for_anyone=fit, exemptions=["Privacy"])
        except RefusedError as refusal:
            self.give_up(case, str(refusal))
            return
        fit_to_send = {one.checksum for one in self.searched.values() if one.is_reusable}
        assert {
            file.checksum for file in set(released_files(case)) - sent_before if file.resend
        } <= fit_to_send
        for one in own:
            one.is_closed, one.fit_for_anyone = True, fit

    def give_up(self, case, refusal):
        if refusal.startswith("Review"):
            close_as_withdrawn(case, "", actor=self.officer)
        else:
            assert refusal.endswith(f"Decide {case} again.")
            set_aside(case.decision, refusal, actor=self.officer)
            self.seen["stopped at release"] += 1

    def recall(self):
        case = self.pick(State.CLOSED)
        origin = case and case.closings.last().origins.first()
        if origin and not self.searched[origin.search_id].is_recalled:
            recall(origin.production, "A mistake", actor=self.officer)
            self.searched[origin.search_id].is_recalled = True
            self.seen["recalled"] += 1

    def reopen(self):
        if case := self.pick(State.CLOSED):
            reopen(case, "A mistake", actor=self.officer)
            for one in self.searched.values():
                one.is_closed &= one.case != case.pk
            self.seen["reopened"] += 1


@pytest.mark.parametrize("seed", range(2))
def test_exactly_what_was_searched_and_released_is_offered_again(office, officer, supervisor, seed):
    desk = Office(Random(seed), officer, supervisor)
    everything = Reading("form", (ReadItem(Item(*VALUES, FIRST_DAY, FIRST_DAY + timedelta(DAYS - 1))),))
    steps = [desk.arrive, desk.decide, desk.close, desk.recall, desk.reopen]
    for step in desk.random.choices(steps, [1, 8, 5, 1, 2], k=STEPS):
        step()
        line = draft_proposal(everything, office.policy, RECEIVED).assessment.as_line()
        assert cell_days(*line["reading"]["items"]) - cell_days(*line["residual"]) == desk.reusable()
    assert {"DISTINCT", "PARTIAL", "recalled", "reopened", "stopped at release"} <= desk.seen.keys()
