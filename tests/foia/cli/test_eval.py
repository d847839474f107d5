import json

import pytest

from foia.cli import main
from foia.locations import asset_dir
from intake.triage.reading.offline.questions import NO_REQUEST
from tests.support.model_stub import ModelStub, item, reply
from tests.support.scripted_reader import ScriptedReader

MEMOS = {
    "id": "memos",
    "kind": "plain",
    "received": "2026-03-04",
    "text": "Send memos from 2005.",
    "route": "propose",
    "items": [{"record_types": ["memo"], "window_from": "2005-01-01", "window_to": "2005-12-31"}],
}
HELLO = {
    "id": 2,
    "kind": "Odd ",
    "received": "2026-03-04",
    "text": "Hello.",
    "route": "clarify",
    "items": None,
}


@pytest.fixture(autouse=True)
def stub(monkeypatch):
    monkeypatch.setattr(
        "intake.triage.readers.OfflineReader", lambda: ScriptedReader({}, rest={"questions": (NO_REQUEST,)})
    )
    with ModelStub(reply(item(record_types={"memos": "memo"}, period="2005")), reply()) as server:
        server.install(monkeypatch, FOIA_MODEL_PROMPT_PRICE=2, FOIA_MODEL_COMPLETION_PRICE=10)
        yield server


@pytest.fixture
def run(tmp_path, capsys):
    def run(*options, lines=(MEMOS, HELLO), encoding="utf-8", newline="\n"):
        path = tmp_path / "cases.jsonl"
        text = "\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines)
        path.write_text(text, encoding=encoding, newline=newline)
        office = asset_dir("fixtures") / "offices" / "cascadia"
        status = main(["eval", "--office", str(office), str(path), *options])
        return status, *capsys.readouterr()

    return run


def test_the_report_counts_marks_fields_outcomes_and_cost(run):
    status, out, _ = run("--json")
    report = json.loads(out)
    assert (status, report["cases"], report["marks"]["all_correct"], report["misses"]) == (0, 2, 2, [])
    assert report["kinds"]["odd"]["cases"] == 1
    assert (report["fields"]["route"], report["fields"]["period"]) == (
        {"right": 2, "of": 2},
        {"right": 1, "of": 1},
    )
    assert report["confusion"]["DISTINCT"]["DISTINCT"] == report["confusion"]["clarify"]["clarify"] == 1
    assert 0 < report["latency_ms"]["p50"] <= report["latency_ms"]["p95"]
    assert report["model"] == {
        "needed": 2,
        "share_avoided": 0,
        "calls": 2,
        "replayed": 0,
        "failed": 0,
        "readings_used": 2,
        "prompt_tokens": 2000,
        "completion_tokens": 200,
        "cost": "0.006000",
    }


def test_a_sure_reader_avoids_every_call(run, stub, monkeypatch):
    monkeypatch.setattr("intake.triage.readers.OfflineReader", lambda: ScriptedReader({}, confidence=1))
    assert json.loads(run("--json")[1])["model"]["share_avoided"] == 1
    assert not stub.requests


def test_a_second_run_replays_the_cache_for_free(run, stub, tmp_path):
    first, second = (json.loads(run("--json", "--cache", str(tmp_path / "cache"))[1]) for _ in range(2))
    assert first["marks"] == second["marks"]
    assert [second["model"][name] for name in ("calls", "replayed", "cost")] == [0, 2, "0.000000"]
    assert len(stub.requests) == 2


def test_the_reader_option_beats_the_environment_and_misses_are_listed(run, stub):
    status, out, _ = run("--reader", "offline")
    assert (status, stub.requests) == (0, [])
    assert "Missed memos: key DISTINCT, answer clarify; asked_instead" in out
    assert "Correct  1 of 2" in out


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r")])
def test_however_the_file_was_saved(run, encoding, newline):
    _, out, _ = run("--reader", "offline", lines=(MEMOS, " ", HELLO, ""), encoding=encoding, newline=newline)
    assert "Correct  1 of 2" in out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{oops", "expected one JSON object"),
        ("[]", "expected one JSON object"),
        (HELLO, "id: an earlier case is also '2'"),
        (MEMOS | {"received": "2026-02-30"}, "received: '2026-02-30' is not a real date"),
        (MEMOS | {"text": " "}, "text: the request is empty"),
        (MEMOS | {"route": "maybe"}, "route: "),
        (MEMOS | {"items": []}, "items: a case whose route is propose needs at least one"),
        (MEMOS | {"items": [{"topics": ["magic"]}]}, "items[0].topics: the office has no topic 'magic'"),
        (MEMOS | {"or_items": [{"topics": ["magic"]}]}, "or_items[0].topics: the office has no topic"),
        (MEMOS | {"items": [{"window_from": "2030-01-01"}]}, "items: Item 1 asks for nothing"),
    ],
)
def test_a_bad_case_is_named_before_anything_is_paid_for(run, stub, line, message):
    status, out, err = run(lines=(HELLO, line))
    assert (status, out, stub.requests) == (1, "", [])
    assert f"cases.jsonl: line 2: {message}" in err


@pytest.mark.parametrize(
    ("subject", "right"), [("Oak Street", 1), ("Oak Street bridge", 1), ("Street bridge memos", 0)]
)
def test_an_unlisted_name_may_be_proposed_as_a_subject_however_it_is_cut(run, stub, subject, right):
    case = HELLO | {"text": "Oak Street bridge memos", "or_items": [{"subjects": ["Oak Street bridge"]}]}
    stub.script(reply(item(words=[case["text"]], subjects=[subject])))
    report = json.loads(run("--json", lines=[case])[1])
    assert report["marks"]["reading_exact"] == report["fields"]["subjects"]["right"] == right
    assert report["confusion"]["DISTINCT"]["DISTINCT"] == 1


def test_an_empty_file(run):
    assert "there are no cases" in run(lines=())[2]
