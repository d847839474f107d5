import json
import shutil
from dataclasses import asdict
from functools import reduce
from operator import getitem

import pytest

from directive.clause_text import parse_clauses
from directive.folder import read_office
from directive.validation import InputError

GONE = object()


@pytest.fixture
def folder(cascadia, tmp_path):
    return shutil.copytree(cascadia.path, tmp_path / "office")


def edit(path, place, value):
    """`place` is like "matters/0/key"."""
    data = json.loads(path.read_text())
    *steps, last = (int(step) if step.isdecimal() else step for step in place.split("/"))
    holder = reduce(getitem, steps, data)
    if value is GONE:
        del holder[last]
    else:
        holder[last] = value
    path.write_text(json.dumps(data))


def refusal(folder):
    with pytest.raises(InputError) as caught:
        read_office(folder)
    return str(caught.value).removeprefix(f"{folder}/")


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        ("reuse/window_days", GONE, "reuse.window_days: Field required"),
        ("reuse/window_days", -1, "reuse.window_days: must be from 0"),
        ("reuse/reusable_release_status", ["sent"], "reuse.reusable_release_status: 'sent' is not in"),
        ("office", " ", "office: needs 1 to 300 characters"),
        ("directive", "x" * 51, "directive: needs 1 to 50 characters"),
        ("date_order", "US", "date_order: Input should be 'MDY', 'DMY' or 'YMD'"),
        ("fiscal_year_starts", "02-30", "fiscal_year_starts: '02-30' is not a month and day"),
        ("records_begin", "01/02/2000", "records_begin: '01/02/2000' is not a real date"),
        ("records_begin", 0, "records_begin: 0 is not a date"),
        ("time_zone", "Pacific", "time_zone: 'Pacific' is not a time zone"),
        ("clock", "mars", "clock: 'mars' is not one of us-federal"),
        ("clauses", {"DUPE": 2}, "clauses: 'DUPE' is not one of"),
        ("default_matter", "all", "default_matter: 'all' is not among the matters"),
        ("record_types", [], "record_types: needs at least one record type"),
        ("matters/1/key", "riverside-quarry", "matters: the key 'riverside-quarry' is used 2 times"),
        ("matters/2/label", "x" * 301, "matters[2].label: needs 1 to 300 characters"),
        ("matters/1/events/0/date", "2024-13-01", "matters[1].events[0].date: '2024-13-01' is not a real"),
        ("matters/0/merged_from", ["riverside-quarry"], "matters[0].merged_from: a term is merged into"),
        ("topics/3/default_custodians", ["Nobody"], "topics[3].default_custodians: there is no custodian"),
    ],
)
def test_a_fault_in_the_policy_is_named_with_its_place(folder, place, value, message):
    edit(folder / "policy.json", place, value)
    assert refusal(folder).startswith(f"policy.json: {message}")


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("search_cutoff", GONE, "Field required"),
        ("produced_on", 20240101, "20240101 is not a date written as YYYY-MM-DD"),
        ("window_to", "2001-01-01", "2001-01-01 is before the start"),
        ("matters", ["atlantis"], "the office has no matter 'atlantis'"),
        ("topics", [], "Value should have at least 1 item"),
        ("status", "sent", "'sent' is not one of released_in_full"),
        ("restricted", "secret", "'secret' is not one of requester_only"),
        ("Restrictions", ["recalled"], "the field is called 'restricted'"),
    ],
)
def test_a_fault_in_a_prior_is_named_with_its_place(folder, field, value, cause):
    edit(folder / "priors.json", f"1/{field}", value)
    assert refusal(folder).startswith(f"priors.json: prior 2 (P-002): {field}: {cause}")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("policy.json", '{\n "office": }', "line 2, column 12: Expecting value"),
        ("policy.json", " ", "line 1, column 2: it is empty"),
        ("policy.json", "```json\n{}\n```", "line 1, column 1: remove the code fence"),
        ("policy.json", "// ours\n{}", "line 1, column 1: JSON allows no comments"),
        ("policy.json", '{"office": "A",}', "line 1, column 16: remove the comma"),
        ("policy.json", "{“office”: 1}", "line 1, column 2: JSON needs straight double quotes"),
        ("policy.json", "[]", "expected an object"),
        ("policy.json", "[" * 100_000, "nested too deeply"),
        ("priors.json", "{}", "expected a list of priors"),
        ("priors.json", "[3]", "prior 1: Input should be a valid dictionary"),
        (
            "priors.json",
            '[{"id": "A", "restricted": "recalled", "restricted": []}]',
            "A: restricted: it is given",
        ),
        ("policy.md", "## RAD-4.2 One\n\n## RAD-4.2 Two\n", "clause 2: each needs its own number"),
    ],
    ids=lambda value: value[:30],
)
def test_a_file_that_cannot_be_read_is_named(folder, name, content, message):
    (folder / name).write_text(content)
    assert refusal(folder).startswith(f"{name}: {message}")


def test_what_is_missing_is_named(folder):
    (folder / "priors.json").unlink()
    assert refusal(folder) == "priors.json: No such file or directory"
    assert refusal(folder / "nowhere").endswith("nowhere: no such folder")


def test_priors_cannot_share_an_id_or_differ_within_a_production(folder):
    edit(folder / "priors.json", "0/production", "one")
    edit(folder / "priors.json", "1/production", "one")
    assert refusal(folder).endswith("(P-002): status: it differs from P-001, of the same production")
    edit(folder / "priors.json", "1/id", "P-001")
    assert refusal(folder).endswith("prior 2 (P-001): id: an earlier prior has the same one")


def test_one_restriction_may_be_a_string_and_unknown_fields_are_passed_over(folder):
    edit(folder / "priors.json", "0/restricted", "recalled")
    edit(folder / "priors.json", "0/shelf", "B4")
    assert read_office(folder).priors[0].restricted == ["recalled"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_folder_saved_on_windows_reads_the_same(folder, cascadia, encoding):
    for path in folder.iterdir():
        text = path.read_text().replace("Cascadia Department of Env", "Département of Env")
        path.write_text(text, encoding, newline="\r\n")
    found = read_office(folder)
    assert asdict(found.policy) == asdict(cascadia.policy) | {
        "office": "Département of Environmental Quality"
    }
    assert found.priors == cascadia.priors


def test_a_heading_copied_from_a_web_page_keeps_its_clause():
    assert parse_clauses("##\xa0AB-4.1\xa0Reuse\r\rText.", "AB-4") == [("1", "Reuse", "Text.")]
