"""The peak resident memory of `foia demo`, once it has read requests and searched precedents by meaning."""

from urllib.parse import urlencode

import pytest

from intake.triage.reading.meaning import why_no_embedder
from tests.benchmarks.harness import Figure, peak_megabytes
from tests.support.precedents import lines_of
from tests.support.services import wait_until
from tests.support.visitor import Visitor

USES_DATABASE = False


def measure(bench):
    desk = bench.desk()
    if reason := desk.call(why_no_embedder):
        pytest.skip(reason)
    demo = bench.installation()
    server = demo.serve("demo", "--no-browser")
    officer = Visitor(demo.url, "officer")
    texts = [line["text"] for line in lines_of("corpus.jsonl")][: bench.size(60, 5)]
    pages = [officer.paste(text).path for text in texts]
    wait_until(lambda: not demo.query("SELECT 1 FROM cases_case WHERE is_being_read"), "the readings")
    wait_until(lambda: not demo.query("SELECT 1 FROM precedents_entry WHERE serial IS NULL"), "the vectors")
    searches = [f"/precedents/?{urlencode({'q': line['query']})}" for line in lines_of("queries.jsonl")[:20]]
    assert {officer.get(path).status for path in ("/", *pages, *searches)} == {200}
    note = f"after reading {len(texts)} requests and {len(searches)} searches"
    yield Figure("the embedded desk", peak_megabytes(server), ("under", 400), note, "MB")
