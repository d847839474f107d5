import csv
import json
from collections import Counter

import pytest

from foia.cli import main
from foia.locations import asset_dir
from intake.triage.reading.meaning import load_embedder, why_no_embedder
from tests.accuracy.train_repeats import MARKS, in_words, load_queries, marks

SAMPLE = asset_dir("fixtures") / "sample-log.csv"


@pytest.fixture(autouse=True)
def no_model(monkeypatch):
    monkeypatch.setenv("FOIA_EMBEDDING_MODEL", "off")


def test_a_person_is_told_how_many_the_clearest_and_the_often_asked(capsys):
    assert main(["repeats", str(SAMPLE)]) == 0
    shown = capsys.readouterr()
    assert shown.out.startswith("6 of 24 requests (25%) had been asked before")
    assert "Differs: 1 Jan 2025 to 28 Feb 2025 was not asked for" in shown.out
    assert "25-0101, 25-0110 and 25-0124" in shown.out
    assert "by their words alone" in shown.err


def test_json_has_a_line_for_every_request_in_order_of_receipt(tmp_path, capsys):
    log = tmp_path / "log.csv"
    log.write_text(
        "Reference,Received,Description\nB-2,2025-02-01,Crash report 25-031877\nC-3,,n/a\n"
        "A-1,2025-01-01,Crash report 25-031877\n"
    )
    main(["repeats", str(log), "--json"])
    same = {"reference": "A-1", "relation": "same", "shared": ["25-031877", "Crash report"], "differs": []}
    assert list(map(json.loads, capsys.readouterr().out.splitlines())) == [
        {"reference": "A-1", "earlier": []},
        {"reference": "B-2", "earlier": [same]},
        {"reference": "C-3", "earlier": []},
    ]


def test_a_logs_text_steers_neither_a_spreadsheet_nor_the_terminal(tmp_path, capsys):
    log, pairs = tmp_path / "log.csv", tmp_path / "pairs.csv"
    log.write_text(
        "Reference,Received,Description\n" + "A-1,2025-01-01,=SUM(A1) \x1b[2J report 25-031877\n" * 2
    )
    main(["repeats", str(log), "--csv", str(pairs)])
    with pairs.open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    assert row["request"].startswith("'=SUM")
    assert "\x1b" not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("pairs", "cause"), [("log.csv", "that is the log itself"), ("no/such.csv", "No such")]
)
def test_pairs_that_cannot_be_written_are_refused_at_once(tmp_path, capsys, pairs, cause):
    (tmp_path / "log.csv").write_bytes(SAMPLE.read_bytes())
    assert main(["repeats", str(tmp_path / "log.csv"), "--csv", str(tmp_path / pairs)]) == 1
    assert cause in capsys.readouterr().err
    assert (tmp_path / "log.csv").read_bytes() == SAMPLE.read_bytes()


@pytest.mark.parametrize(("heading", "cell"), [("", ""), (",Description", ",")])
def test_a_log_with_no_descriptions_is_not_said_to_have_no_repeats(tmp_path, capsys, heading, cell):
    log = tmp_path / "log.csv"
    log.write_text(f"Reference,Received{heading}\nA-1,2025-01-01{cell}\nA-2,2025-01-02{cell}\n")
    assert main(["repeats", str(log)]) == 1
    assert "no request has a description" in capsys.readouterr().err


@pytest.mark.slow
def test_the_real_logs_meet_the_marks(shared, monkeypatch):
    """A guard against a change to the terms, dates or model that the weights were not trained on."""
    monkeypatch.delenv("FOIA_EMBEDDING_MODEL")
    embedder = load_embedder() or pytest.skip(why_no_embedder())
    queries = load_queries(shared / "real" / "repeats", embedder)
    tally = Counter(mark for query in queries for mark in marks(query, None))
    for mark, least in zip(MARKS, (0.9, 0.75, 0.55, 0.85, 0.9), strict=True):
        assert tally[mark, True] >= least * (tally[mark, True] + tally[mark, False]) > 0, in_words(tally)
