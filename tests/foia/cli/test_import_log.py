import json

import pytest

from foia.cli import main
from foia.locations import asset_dir
from priors.models import Prior

LOG = (
    "Log\nID,Received,Subject,Disposition\nA-1,3/14/2024,Old maps,Full grant\nA-1,,New maps,Other\nTotal: 2\n"
)
AMBIGUOUS = "ID,Received,Subject\nA-1,03/04/2024,Old maps\n"


@pytest.fixture
def dry_run(tmp_path, capsys):
    def run(log, *options):
        (tmp_path / "log.xls").write_text(log)
        return main(["import-log", str(tmp_path / "log.xls"), "--dry-run", *options]), *capsys.readouterr()

    return run


def test_json_has_a_line_for_each_request_and_the_report_goes_to_standard_error(dry_run):
    status, out, err = dry_run(LOG, "--json")
    lines = [json.loads(line) for line in out.splitlines()]
    assert status == 0
    assert [(line["row"], line["reference"], line["received"], line["text"]) for line in lines] == [
        (3, "A-1", "2024-03-14", "Old maps"),
        (4, "A-1", None, "New maps"),
    ]
    assert "Flagged, repeated reference: rows 3, 4" in err


def test_without_json_it_shows_the_mapping_a_preview_and_a_report(dry_run):
    status, out, _ = dry_run(LOG)
    assert status == 0
    for words in ("Header: row 2", "B  Received", "Row 3: A-1", "Other -> unknown", "Skipped, total: row 5"):
        assert words in out


def test_ambiguous_dates_fail_but_the_rows_are_still_printed(dry_run):
    status, out, err = dry_run(AMBIGUOUS, "--json")
    assert (status, json.loads(out)["received"]) == (1, None)
    assert "could be 4 March 2024 or 3 April 2024" in err
    assert "--date-order" in err


@pytest.mark.parametrize(
    ("options", "received"),
    [
        (["--date-order", "dmy"], "2024-04-03"),
        (["--office", str(asset_dir("fixtures") / "offices" / "marlowe")], "2024-03-04"),
        (["--column", "received=", "--header-row", "1"], None),
    ],
)
def test_options_correct_a_guess(dry_run, options, received):
    status, out, _ = dry_run(AMBIGUOUS, "--json", *options)
    assert (status, json.loads(out)["received"]) == (0, received)


def test_a_log_with_no_requests_fails(dry_run):
    status, _, err = dry_run("ID,Received,Subject\n")
    assert status == 1
    assert "found no requests" in err


def test_without_dry_run_it_imports_and_a_second_run_adds_nothing(office, tmp_path, capsys):
    (tmp_path / "log.csv").write_text(LOG)
    command = ["import-log", str(tmp_path / "log.csv"), "--json", "--outcome", "other=withheld_in_full"]
    assert main(command) == main(command) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [(line["reference"], line["result"], line["prior"]) for line in lines] == [
        ("A-1", "prior", "A-1"),
        ("A-1", "prior", "A-1 (2)"),
        ("A-1", "already", None),
        ("A-1", "already", None),
    ]
    assert Prior.objects.get(reference="A-1 (2)").production.status == "withheld_in_full"


def test_a_row_that_cannot_be_imported_fails_the_command_with_its_number(office, tmp_path, capsys):
    (tmp_path / "log.csv").write_text("ID,Received,Subject\nA-1,,Old maps\n")
    assert main(["import-log", str(tmp_path / "log.csv")]) == 1
    assert "name the column of dates): row 2" in capsys.readouterr().out
