"""Random sequences of every move, made through the real actions."""

from datetime import timedelta
from random import Random

import pytest

from directive.engine.scope import Item
from directive.in_force import in_force
from intake.casework.cases.catching_up import catch_up
from intake.casework.cases.draft_proposal import draft_proposal
from intake.casework.cases.models import UNDECIDED, Case, Kind, State
from intake.casework.letters.drafting import occasion_of, why_not
from intake.casework.letters.kinds import LetterKind
from intake.casework.searches.bundle import released_files
from intake.casework.searches.models import Origin, Search, SearchState
from intake.office.retention.actions import set_period
from intake.triage.reading.result import Reading, ReadItem
from tests.support.cases import RECEIVED
from tests.support.letters import Writing
from tests.support.random_office import DAYS, FIRST_DAY, VALUES, RandomOffice, cell_days
from tests.support.time_travel import make_it

FEWEST_MOVES, MOST_MOVES = 50, 150
OFTEN = {"confirm": 5, "close": 5, "wait": 2, "answer_from": 2}
SELDOM = [
    *("arrive", "override", "search_as_written", "work_together", "work_separately", "ask", "record_answer"),
    *(
        "refer",
        "uphold",
        "send_back",
        "supersede",
        "stop_waiting",
        "use_log",
        "release",
        "withdraw",
        "reopen",
        "recall",
    ),
    *("appeal", "end_appeal", "consult", "end_consultation", "sign_off", "hold", "lift_hold", "erase"),
    *("expedite", "pay", "verify", "summarise"),
]
WEIGHTS = OFTEN | dict.fromkeys(SELDOM, 1)
# What must have come about before the run ends, and the move that leads to it.
OUTCOMES = {
    "PARTIAL": "confirm",
    "partial cover": "use_log",
    "sent again": "close",
    "signed and sent": "sign_off",
    "stopped at release": "recall",
}
GOALS = OUTCOMES | {move: move for move in WEIGHTS}
# A move that no case is ready for is tried again after this one.
PREPARED_BY = {
    "stop_waiting": "wait",
    "record_answer": "ask",
    "work_separately": "work_together",
    "end_appeal": "appeal",
    "end_consultation": "consult",
    "sign_off": "confirm",
    "lift_hold": "hold",
    "uphold": "answer_from",
}
EVERYTHING = Reading("form", (ReadItem(Item(*VALUES, FIRST_DAY, FIRST_DAY + timedelta(DAYS - 1))),))


def offered_again_is_what_was_released(desk):
    line = draft_proposal(EVERYTHING, in_force().policy, RECEIVED).assessment.as_line()
    assert cell_days(*line["reading"]["items"]) - cell_days(*line["residual"]) == desk.reusable()


def no_proposal_is_left_behind(desk):
    cases = list(Case.objects.filter(state__in=UNDECIDED))
    catch_up(cases, in_force())
    for case in cases:
        line = case.proposal.line
        assert cell_days(*line["residual"]) == cell_days(*line["reading"]["items"]) - desk.reusable()


def every_demanded_day_is_searched_or_covered(desk):
    cases = Case.objects.filter(state=State.DECIDED, decision__kind__in=[Kind.CONFIRM, Kind.OVERRIDE])
    behind = {}
    for prior, search in Origin.objects.values_list("production__priors", "search"):
        behind[prior] = desk.searched[search]
    related = ("searches__covered_by", "decision__bases__prior", "decision__proposal")
    for case in cases.prefetch_related(*related):
        searches = [one for one in case.searches.all() if one.state != SearchState.CANCELLED]
        own = [cell_days(*search.scope) for search in searches if search.state != SearchState.COVERED]
        assert sum(map(len, own)) == len(set().union(*own))
        priors = [*case.decision.reused, *(prior for search in searches for prior in search.covered_by.all())]
        covered = (behind[prior.pk].cell_days for prior in priors)
        assert cell_days(*case.decision.proposal.items) <= set().union(*own, *covered)


def no_zip_holds_a_recalled_file(desk):
    recalled = {one.checksum for one in desk.searched.values() if one.is_recalled}
    for case in Case.objects.filter(releases__files__checksum__in=recalled).distinct():
        assert recalled.isdisjoint(file.checksum for file in released_files(case))


def nobody_waits_for_a_case_that_has_ended():
    waiting = Search.objects.filter(state=SearchState.WAITING)
    assert not waiting.exclude(waits_for__case__state=State.DECIDED).exists()
    assert all(case.leader.is_open for case in Case.objects.filter(state=State.DECIDED) if case.leader)


def the_letter_says_what_happened(desk, case, client):
    case.refresh_from_db()
    if not case.is_closed or not case.closings.last().outcome:
        return
    own = [desk.searched[search.pk] for search in case.searches.filter(state=SearchState.DONE)]
    if refusal := why_not(LetterKind.FINAL_RESPONSE, occasion_of(case)):
        # It was closed again after its own files were recalled.
        assert "which was recalled" in refusal
        assert any(one.is_recalled for one in own)
        return
    letter, files = Writing(client, case, "final_response", exemptions="Privacy").body, released_files(case)
    named = {number for number in desk.searched if f"found {number}.txt" in letter}
    assert {desk.searched[number].checksum for number in named} == {file.checksum for file in files}
    assert ("released before" in letter) >= any(file.resend for file in files)
    assert "found no records" not in letter or not files
    assert "releasing the records that you asked for, in full" not in letter or all(
        one.kind != "withheld" and not one.falls_short for one in own
    )
    assert ("We did not search all" in letter) >= any(one.falls_short for one in own)
    desk.seen["letter"] += 1


def made_with_preparation(desk, move):
    """Yields the case of each move made."""
    for attempt in (move, PREPARED_BY[move], move) if move in PREPARED_BY else (move,):
        if case := getattr(desk, attempt)():
            desk.seen[attempt] += 1
            yield case
            if attempt == move:
                return


@pytest.mark.parametrize("seed", [0])
def test_whatever_is_done_the_desk_stays_true(
    office, officer, supervisor, admin, signed_in, monkeypatch, seed
):
    set_period(1, actor=admin)
    desk = RandomOffice(
        Random(seed),
        officer,
        supervisor,
        admin,
        lambda: make_it(monkeypatch, str(in_force().today() + timedelta(32))),
    )
    made, wanted = 0, set(GOALS)
    while made < (MOST_MOVES if wanted else FEWEST_MOVES):
        favoured = {GOALS[goal] for goal in wanted}
        weights = [weight * (12 if move in favoured else 1) for move, weight in WEIGHTS.items()]
        (move,) = desk.random.choices(list(WEIGHTS), weights)
        for case in made_with_preparation(desk, move):
            made, wanted = made + 1, set(GOALS) - set(+desk.seen)
            offered_again_is_what_was_released(desk)
            no_proposal_is_left_behind(desk)
            every_demanded_day_is_searched_or_covered(desk)
            no_zip_holds_a_recalled_file(desk)
            nobody_waits_for_a_case_that_has_ended()
            if move == "close":
                the_letter_says_what_happened(desk, case, signed_in(officer))
    assert wanted == set()
    assert desk.seen["letter"]
