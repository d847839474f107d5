from collections import Counter
from datetime import date

import pytest

from directive.in_force import in_force
from intake.casework.cases.models import Case, State
from intake.casework.cautions.marking import mark_of
from intake.office.demo.playing import play
from intake.office.demo.sample import all_subjects, sample_office, script
from intake.office.setup.loading import load_office
from intake.oversight.annual_report.report import AnnualReport
from intake.oversight.annual_report.years import FiscalYear
from tests.support.time_travel import make_it


@pytest.mark.parametrize(("day", "embedding_model"), [("2026-04-01", ""), ("2032-03-31", "off")])
def test_the_demo_is_lived_in_on_any_day(
    officer, supervisor, admin, monkeypatch, caplog, day, embedding_model
):
    make_it(monkeypatch, day)
    monkeypatch.setenv("FOIA_EMBEDDING_MODEL", embedding_model)
    monkeypatch.setenv("FOIA_READER", "auto")
    load_office(sample_office(date.fromisoformat(day)))
    play(script(date.fromisoformat(day)))

    assert caplog.messages == []
    cases = list(Case.objects.all())
    assert len(cases) >= 48
    this_year = AnnualReport(FiscalYear.of(in_force()))
    assert this_year.previous.caseload.processed
    assert this_year.previous.caseload.backlog or this_year.previous.previous.caseload.backlog
    assert all(in_force().day_of(case.created_at) == case.received_on for case in cases)
    assert all(
        case.closings.latest("pk").closed_on > case.received_on
        for case in cases
        if case.is_closed and case.searches.exists()
    )
    assert {case.state for case in cases} == set(State) - {State.READING, State.UNREAD}
    assert {case.readings.first().reader for case in cases} == {"offline"}
    undecided = [case.proposal for case in cases if case.state == State.PROPOSED]
    answers = Counter(proposal.disposition or proposal.route for proposal in undecided)
    assert set(answers) == {"DUPLICATE", "PARTIAL", "NO_REUSE_PRIOR", "DISTINCT", "clarify", "refer"}
    marked = [case.proposal for case in cases if case.state in (State.PROPOSED, State.WITH_SUPERVISOR)]
    levels = {mark_of(proposal, in_force()).level for proposal in marked if proposal.disposition}
    assert levels == {"clear", "caution", "blocker"}


@pytest.mark.parametrize("subject", sorted(set(all_subjects()) - {"casework"}))
def test_each_subject_plays_alone(officer, supervisor, admin, monkeypatch, caplog, subject):
    make_it(monkeypatch, "2026-10-05")
    load_office(sample_office(date(2026, 10, 5)))
    play(script(date(2026, 10, 5), *dict.fromkeys(["office", subject])))

    assert caplog.messages == []


def test_no_two_subjects_give_a_case_the_same_name():
    names = [
        {scene.case for scene in script(date(2026, 10, 5), subject)} - {""} for subject in all_subjects()
    ]
    assert [name for name, uses in Counter(name for own in names for name in own).items() if uses > 1] == []
