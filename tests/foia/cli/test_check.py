import json
import shutil
from datetime import UTC, datetime

import pytest

from directive.folder import read_office
from directive.validation import InputError
from foia.cli import main
from tests.support import request_files as files

TEXT = "Please send the Permitting Office emails about the Riverside quarry permit since January 2023."
ITEM = {
    "matters": ["riverside-quarry"],
    "topics": ["permitting"],
    "custodians": ["Permitting Office"],
    "record_types": ["email"],
    "window_from": "2023-01-01",
}
LINE = {"id": "a", "received": "2026-03-04", "items": [ITEM]}


@pytest.fixture
def check(tmp_path, capsys, cascadia, monkeypatch):
    monkeypatch.setenv("FOIA_READER", "offline")

    def run(contents, *options):
        for name, data in contents.items():
            if data is not None:
                (tmp_path / name).write_bytes(data)
        paths = [str(tmp_path / name) for name in contents]
        status = main(["check", "--office", str(cascadia.path), *options, *paths])
        out, err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()] if "--json" in options else out + err

    return run


def jsonl(*lines):
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)


def test_every_kind_of_file_gets_the_same_answer_under_its_own_id(check):
    mail = files.eml(TEXT)
    contents = {
        "a#1": TEXT.encode(),
        "b.eml": mail,
        "c.mbox": files.mbox(mail, mail),
        "d.pdf": files.pdf(TEXT),
        "e.docx": files.word(TEXT),
        "f.msg": files.msg({0x1000: TEXT}),
    }
    status, lines = check(contents, "--json", "--received", "2026-03-04")
    assert [line.pop("id") for line in lines] == [
        "a#1",
        "b.eml",
        "c.mbox#1",
        "c.mbox#2",
        "d.pdf",
        "e.docx",
        "f.msg",
    ]
    assert (status, lines) == (0, [lines[0]] * 7)


def test_the_day_comes_from_the_line_then_the_option_then_the_mail_then_the_clock(check):
    contents = {"a.jsonl": jsonl(LINE).encode(), "b.eml": files.eml(TEXT, Date="2 Feb 2026 12:00 +0000")}
    _, lines = check(contents, "--json", "--received", "2026-05-05")
    assert [line["received"] for line in lines] == ["2026-03-04", "2026-05-05"]
    _, (_, mail, text) = check(contents | {"c.txt": TEXT.encode()}, "--json")
    assert mail["received"] == "2026-02-02"
    assert abs((datetime.fromisoformat(text["received"]).date() - datetime.now(UTC).date()).days) <= 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\n \n"])
def test_jsonl_however_it_was_saved_keeps_its_ids(check, encoding, ending):
    ids = ["é\u2028\x85", 7, "007", "007", None]
    data = jsonl(*(LINE | {"id": key} for key in ids)).replace("\n", ending).encode(encoding)
    status, lines = check({"a.JSONL": data}, "--json")
    assert (status, [(line["id"], line["disposition"]) for line in lines]) == (
        0,
        [(key, "PARTIAL") for key in ids],
    )


@pytest.mark.parametrize(
    ("bad", "key", "cause"),
    [
        ("{oops", "a.jsonl#1", "not JSON"),
        ("[1]", "a.jsonl#1", "expected an object"),
        ("[" * 5000, "a.jsonl#1", "nested too deeply"),
        ('{"id": NaN}', "a.jsonl#1", "number"),
        ('{"id": "x", "text": " "}', "x", "empty"),
        ('{"id": "x", "text": "a", "received": "2026-02-30"}', "x", "received"),
        ('{"id": "x", "items": [{"matters": ["moon"]}]}', "x", "moon"),
    ],
    ids=range(7),
)
def test_a_bad_line_is_reported_and_the_rest_go_on(check, bad, key, cause):
    status, (error, good) = check({"a.jsonl": f"{bad}\n{jsonl(LINE)}".encode()}, "--json")
    assert (status, list(error), error["id"], good["route"]) == (1, ["id", "error"], key, "propose")
    assert error["error"].startswith("a.jsonl: line 1: ")
    assert cause in error["error"]


def test_a_bad_file_is_reported_and_the_rest_go_on(check):
    contents = {"missing.txt": None, "cut.docx": files.word(TEXT)[:9000], "a.jsonl": jsonl(LINE).encode()}
    status, lines = check(contents, "--json")
    assert status == 1
    assert [(line["id"], "error" in line) for line in lines] == [
        ("missing.txt", True),
        ("cut.docx", True),
        ("a", False),
    ]


def test_a_file_with_no_readable_text_is_a_question(check):
    status, (locked, usual) = check(
        {"a.pdf": files.pdf(TEXT, locked=True), "b.jsonl": jsonl(LINE).encode()}, "--json"
    )
    assert (status, locked["route"], locked.keys()) == (0, "clarify", usual.keys())
    assert "password" in locked["reason"]


def test_the_report_leads_with_plain_words(check):
    _, report = check({"a.jsonl": jsonl(LINE).encode()})
    assert report.startswith(
        "a, received 4 Mar 2026\n  Partly searched (PARTIAL, RAD-4.3).\n  Send again: P-001"
    )
    assert "Not stated, so assumed: end date." in report


def test_users_text_cannot_drive_the_terminal(check):
    key = "\x1b[2J\x9b\u202e\r"
    _, report = check({"a.jsonl": jsonl(LINE | {"id": key}, {"id": key}).encode()})
    assert report.count(r"\x1b[2J\x9b\u202e\r") == 2
    assert report.replace("\n", "").isprintable()


def test_an_empty_jsonl_is_not_a_silent_success(check):
    assert check({"a.jsonl": b""}, "--json") == (
        1,
        [{"id": "a.jsonl", "error": "a.jsonl: the file holds no requests"}],
    )


def test_an_office_folder_as_other_programs_write_it(tmp_path, cascadia):
    shutil.copy(cascadia.path / "priors.json", tmp_path)
    policy = json.loads((cascadia.path / "policy.json").read_bytes())
    (tmp_path / "policy.json").write_text(json.dumps(policy | {"office": "Cafe\u0301\0"}), "utf-16-le")
    assert read_office(tmp_path).policy.office == "Café"
    (tmp_path / "policy.json").write_text(json.dumps(policy | {"records_begin": "1/31/2024"}))
    with pytest.raises(InputError, match=r"records_begin: '1/31/2024' .* YYYY-MM-DD"):
        read_office(tmp_path)
