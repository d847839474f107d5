"""Dispositions, searches avoided, subjects and wrong re-releases, each against a small history."""

from datetime import date
from decimal import Decimal

import pytest

from directive.engine.reconcile import Disposition
from intake.casework.decisions import actions as decisions
from intake.casework.searches.actions.closing import close_as_repeat, close_as_withdrawn
from intake.casework.searches.actions.reopening import reopen
from intake.casework.searches.actions.withdrawing import recall
from intake.oversight.reports.periods import ReportPeriod
from intake.oversight.review import actions as review
from tests.support.cases import confirm_case, partial_case, proposed_case, quarry_emails
from tests.support.closing import closed, confirmed, released, searched
from tests.support.imports import HEADER, imported, line
from tests.support.precedents import index_everything
from tests.support.priors import prior
from tests.support.reports import Figures, numbers

pytestmark = pytest.mark.usefixtures("office")
JANUARY = date(2026, 1, 20)


def new_search(**changes):
    """No prior touches the dairy's permitting email."""
    return proposed_case(quarry_emails(matters=("pine-hollow-dairy",), **changes))


def test_dispositions(officer):
    answered = closed(proposed_case(received_on=JANUARY), officer)
    reopened = closed(proposed_case(), officer)
    reopen(reopened, "Closed too soon", actor=officer)
    partly, new = confirmed(partial_case(), officer), confirmed(new_search(), officer)
    referred, withdrawn, waiting = proposed_case(), confirmed(proposed_case(), officer), new_search()
    decisions.refer(referred, "The county", "", actor=officer)
    close_as_withdrawn(withdrawn, "", actor=officer)
    decisions.override(
        waiting, waiting.proposal_id, Disposition.DUPLICATE, [prior("P-001")], "It will do", actor=officer
    )
    undecided = proposed_case()

    report = Figures("dispositions")

    # Eight received; four have a disposition in effect, and three of those reuse a search.
    assert [*report.shown("summary").values()] == ["8", "4", "75.0%", "0", "2"]
    assert report.shown("dispositions") == {
        "Already searched": "2 | 25.0%",
        "Partly searched": "1 | 12.5%",
        "Searched but not reusable": "0 | 0.0%",
        "New search": "1 | 12.5%",
        "Referred": "1 | 12.5%",
        "Closed without an answer": "1 | 12.5%",
        "Not yet decided": "2 | 25.0%",
    }
    assert report.shown("months") == {
        "Jan 2026": "1 | 0 | 0 | 0 | 0",
        "Feb 2026": "0 | 0 | 0 | 0 | 0",
        "Mar 2026": "1 | 1 | 0 | 1 | 4",
    }
    outcome = prior("P-001").production.status.replace("_", " ").capitalize()
    assert report.shown("outcomes") == {outcome: "1 | 50.0%", "Withdrawn by the requester": "1 | 50.0%"}
    assert report.behind("summary", "Of those, reusing a search") == numbers(answered, reopened, partly)
    assert report.behind("dispositions", "New search") == numbers(new)
    assert report.behind("dispositions", "Not yet decided") == numbers(waiting, undecided)
    assert Figures("dispositions", ReportPeriod(JANUARY, JANUARY)).behind("summary", "Received") == numbers(
        answered
    )


def test_searches_avoided_and_narrowed(officer):
    whole, shorter = confirmed(proposed_case(), officer), confirmed(partial_case(), officer)
    one_of_two = proposed_case(quarry_emails(custodians=("Permitting Office", "Air Quality Program")))
    searched(confirmed(one_of_two, officer), officer, hours=Decimal(2))
    new = searched(confirmed(new_search(), officer), officer, hours=Decimal(5))
    close_as_withdrawn(confirmed(proposed_case(), officer), "", actor=officer)
    proposed_case()

    report = Figures("searches")

    # Two avoided, at a mean of (2 + 5) / 2 hours.
    assert [*report.shown("summary").values()] == ["2", "1", "2", "7.0 h"]
    assert report.shown("custodians") == {
        "Air Quality Program": "0 | 0 | 1",
        "Permitting Office": "2 | 1 | 1",
    }
    assert report.behind("summary", "Searches avoided") == numbers(whole, one_of_two)
    assert report.behind("summary", "Searches narrowed") == numbers(shorter)
    assert report.behind("summary", "Searches needed in full") == numbers(one_of_two, new)


def test_records_asked_for_three_times(officer, monkeypatch):
    monkeypatch.setenv("FOIA_EMBEDDING_MODEL", "off")
    imported(HEADER + line("L-1", "The contract with Brightwater Towing", "Withdrawn"))
    towing = [proposed_case(text="Brightwater Towing contract") for _ in range(3)]
    close_as_repeat(towing.pop(), towing[1], "", actor=officer, same_requester=True)
    closed(towing[0], officer)
    # One topic, but three sets of records.
    for number in ("24-118734", "24-119902", "25-000417"):
        proposed_case(text=f"Police report {number}")
    index_everything()

    report = Figures("subjects")

    assert [*report.shown("summary").values()] == ["1", "2", "40.0%"]
    assert report.shown("subjects") == {"L-1: The contract with Brightwater Towing": "2 | 1 | 1"}
    assert report.behind("summary", "Cases that asked for them") == numbers(*towing)
    assert Figures("subjects", ReportPeriod(first=towing[0].received_on)).shown("subjects") == {}


def test_re_releases_later_found_wrong(officer, supervisor):
    review.set_share(100, actor=supervisor)
    right, too_late, in_time, dropped, kept = (proposed_case() for _ in range(5))
    made = {case: confirm_case(case, officer) for case in (right, too_late, in_time, dropped, kept)}
    review.set_share(0, actor=supervisor)
    for case in (right, too_late, dropped, kept):
        released(case, officer)
    decisions.uphold(made[right], "", actor=supervisor)
    for case in (too_late, in_time):
        decisions.send_back(made[case], "Not the same records", actor=supervisor)
    for case in (dropped, kept):
        review.set_aside(made[case], "Look again", actor=supervisor)
        case.refresh_from_db()
    decisions.override(dropped, dropped.proposal_id, Disposition.DISTINCT, [], "Too narrow", actor=officer)
    confirm_case(kept, officer)
    box = prior("P-002")
    keys = {axis: tuple(getattr(box, axis)) for axis in ("topics", "custodians", "record_types")}
    recalled = proposed_case(quarry_emails(**keys, window_from=box.window_from, window_to=box.window_from))
    released(confirmed(recalled, officer), officer)
    recall(box.production, "It names a complainant", actor=officer)

    report = Figures("re-releases")

    # Five went out. One was sent back afterwards, one superseded by a new search, and one recalled.
    assert [*report.shown("summary").values()] == ["5", "3", "60.0%", "1"]
    assert [*report.shown("causes").values()] == ["1 | 1", "0 | 1", "0 | 1"]
    assert report.behind("summary", "Later found wrong") == numbers(too_late, dropped, recalled)
    assert report.behind("summary", "Caught before going out") == numbers(in_time)
    # Two wrong of three: the bound is the rate whose cube is 0.95.
    assert [*report.shown("sample").values()] == ["5", "3", "2", "66.7%", "98.3%"]
