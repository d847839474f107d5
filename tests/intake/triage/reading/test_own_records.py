"""Model-written wordings. A line marked + asks for one's own records, and one marked - does not."""

import json
from pathlib import Path

import pytest

from intake.triage.reading.own_records import own_records_in
from priors.logs import open_log

WORDINGS = Path(__file__).with_name("own_records.txt")
TUNED, HELD_OUT = (part.splitlines() for part in WORDINGS.read_text().split("\n\n"))


def noticed(lines, mark):
    return sum(bool(own_records_in(line[2:])) for line in lines if line[0] == mark)


@pytest.mark.parametrize(("mark", "expected"), [("+", 45), ("-", 0)])
def test_the_wordings_that_it_was_tuned_on(mark, expected):
    assert noticed(TUNED, mark) == expected


def test_wordings_that_it_was_not_tuned_on():
    assert noticed(HELD_OUT, "+") >= 13
    assert noticed(HELD_OUT, "-") <= 2


def test_few_real_requests_are_noticed(shared):
    real = shared / "real"
    files = [*real.glob("logs/*.csv"), *real.glob("logs/*.xlsx"), *real.glob("repeats/*.csv")]
    logs = (open_log(file.read_bytes(), file.name) for file in files)
    texts = [row.text for log in logs for row in log.read(log.guess()).rows]
    texts += [json.loads(line)["text"] for line in (real / "windows.jsonl").read_bytes().splitlines()]
    assert 20 <= sum(bool(own_records_in(text)) for text in texts) <= 30
