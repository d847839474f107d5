import json
from datetime import date

import pytest

from directive.engine.days import Window
from foia.audit.models import Event
from foia.cli import main
from intake.casework.cases.actions.proposing import refresh_proposal
from intake.casework.decisions import actions
from priors.actions import add_production
from tests.support.cases import (
    QUARRY_TEXT,
    RECEIVED,
    confirm_case,
    partial_case,
    proposed_case,
    quarry_emails,
    read,
    unread_case,
)
from tests.support.priors import prior, recalled_twin


@pytest.fixture
def export(office, tmp_path):
    def run():
        assert main(["eval", "--export", str(tmp_path / "cases.jsonl")]) == 0
        return [json.loads(line) for line in (tmp_path / "cases.jsonl").read_text().splitlines()]

    return run


def test_exported_decisions_are_scored_against_the_log_as_it_was(export, office, officer, tmp_path, capsys):
    confirm_case(read(unread_case()), officer)
    confirm_case(proposed_case(text=QUARRY_TEXT, actor=officer), officer)
    later = {"id": "OWN", "window_to": RECEIVED, "search_cutoff": RECEIVED, "produced_on": office.today()}
    add_production([prior("P-001").entry().model_copy(update=later)], actor=None)

    assert [(case["id"], case["kind"]) for case in export()] == [
        ("RQ-0001", "accepted"),
        ("RQ-0002", "corrected"),
    ]
    assert Event.objects.last().action == "office.cases_exported"
    assert (tmp_path / "cases.jsonl").stat().st_mode & 0o077 == 0

    main(["export", str(tmp_path / "office")])
    assert main(["eval", "--json", "--office", str(tmp_path / "office"), str(tmp_path / "cases.jsonl")]) == 0
    confusion = json.loads(capsys.readouterr().out)["confusion"]
    # The officer shortened the second one's period, which the reader cannot know.
    assert (confusion["PARTIAL"]["PARTIAL"], confusion["DUPLICATE"]["PARTIAL"]) == (1, 1)


def test_only_decisions_that_stand_on_the_text_alone_are_labels(export, officer, supervisor):
    no_text, asked, sent_back, overridden, waiting, referred = (
        partial_case(text=text) for text in ["", *["Emails."] * 5]
    )
    partial_case(text="Undecided.")
    confirm_case(no_text, officer)
    actions.ask_requester(asked, "Which years?", RECEIVED, actor=officer)
    actions.record_answer(asked, "2023 to 2025.", RECEIVED, actor=officer)
    confirm_case(asked, officer)
    actions.send_back(confirm_case(sent_back, officer), "Misread.", actor=supervisor)
    actions.override(overridden, overridden.proposal_id, "DISTINCT", [], "Search again.", actor=officer)
    actions.refer(referred, "The county", "", actor=officer)
    recalled_twin("P-001", "TWIN")
    refresh_proposal(waiting)
    confirm_case(waiting, officer)

    assert [(case["id"], case["route"]) for case in export()] == [(referred.reference, "refer")]


def test_exclusions_survive_and_what_was_unsaid_stays_unsaid(export, officer):
    gap = Window(date(2023, 4, 1), date(2023, 4, 30))
    item = quarry_emails(record_types=(), exclude={"record_types": ("memo",)}, exclude_periods=(gap,))
    confirm_case(proposed_case(item, text="All but memos, and not April."), officer)
    before, after = export()[0]["items"]
    assert (before["window_to"], after["window_from"]) == ("2023-03-31", "2023-05-01")
    assert (before["exclude"], "record_types" in before) == ({"record_types": ["memo"]}, False)


def test_it_writes_no_empty_file_and_over_no_other(office, officer, tmp_path, capsys):
    path = tmp_path / "cases.jsonl"
    assert (main(["eval", "--export", str(path)]), path.exists()) == (1, False)
    confirm_case(partial_case(text="Emails."), officer)
    path.write_text("mine")
    assert (main(["eval", "--export", str(path)]), path.read_text()) == (1, "mine")
    assert "File exists" in capsys.readouterr().err
