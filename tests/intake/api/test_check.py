import json
import runpy

import pytest
from django.apps import apps

from directive.folder import read_office
from foia.cli import main
from foia.locations import asset_dir
from intake.casework.cases.models import LanguageModelCall
from intake.office.setup.loading import load_office
from tests.support.cases import QUARRY_TEXT
from tests.support.model_stub import ModelStub, item, reply


@pytest.mark.parametrize("name", ["cascadia", "marlowe", "lakeland"])
def test_every_shared_case_sent_as_items_gets_the_graders_exact_residual(program, shared, name):
    grader, folder = runpy.run_path(str(shared / "tools" / "grade.py")), shared / "offices" / name
    load_office(read_office(folder))
    cases = grader["load_cases"](shared / "cases" / f"{name}.jsonl")
    cases = [case for case in cases if case["route"] == "propose"]
    answers = {
        case["id"]: program.post("/api/check", {"items": case["items"], "received": case["received"]}).json()
        for case in cases
    }
    marks = grader["grade"](folder, cases, answers)["all"]
    assert marks["residual_exact"] == marks["reading_exact"] == len(cases) > 15


@pytest.mark.parametrize("text", [QUARRY_TEXT, "Hello."])
def test_the_answer_is_the_line_that_the_command_prints(program, office, tmp_path, capsys, text):
    body, path = {"id": 7, "received": "2026-03-04", "text": text}, tmp_path / "one.jsonl"
    path.write_text(json.dumps(body))
    main(["check", "--json", "--office", str(asset_dir("fixtures") / "offices" / "cascadia"), str(path)])
    assert program.post("/api/check", body).json() == json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("received", ["0001-01-01", "9999-12-31"])
@pytest.mark.parametrize(
    "asked",
    [
        {"items": [{}]},
        {"items": [{"window_from": "0001-01-01", "window_to": "9999-12-31"}]},
        {"text": "Emails from last year, the last 3 fiscal years and since March."},
    ],
)
def test_the_ends_of_the_calendar_are_no_fault(program, office, received, asked):
    assert program.post("/api/check", asked | {"received": received}).status_code in (200, 422)


def test_nothing_is_stored(program, office):
    def rows():
        return {model: model._base_manager.count() for model in apps.get_models()}

    before = rows()
    assert program.post("/api/check", {"text": QUARRY_TEXT}).json()["route"] == "propose"
    assert rows() == before


def test_a_model_call_is_costed_and_traced_but_its_reply_is_not_kept(program, office, monkeypatch):
    with ModelStub(reply(item(record_types={"memos": "memo"}, period="2005"))) as stub:
        stub.install(monkeypatch, FOIA_READER="model")
        response = program.post("/api/check", {"text": "Send memos from 2005."})
    assert stub.requests[0].headers["x-request-id"] == response["X-Trace-Id"]
    assert list(LanguageModelCall.objects.values_list("reply", "prompt_tokens")) == [("", 1000)]
