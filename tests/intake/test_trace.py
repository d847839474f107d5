"""One id follows a request through the web, the task, the model call, the logs and the timeline."""

import json
import logging
import re
from io import StringIO

import pytest

from foia.accounts.tokens.actions import issue
from foia.audit.models import Event
from foia.logs import JsonLines
from intake.casework.cases.models import Case
from tests.support.api import Program
from tests.support.model_stub import ModelStub, item, reply
from tests.support.pages import words
from tests.support.services import wait_until


@pytest.fixture
def log_lines(caplog):
    stream = StringIO()
    handler = logging.StreamHandler(stream)
    handler.setFormatter(JsonLines())
    logging.root.addHandler(handler)
    for name in ("foia", "intake"):
        caplog.set_level(logging.INFO, name)
    yield lambda: [json.loads(line) for line in stream.getvalue().split("\n")[:-1]]
    logging.root.removeHandler(handler)


def test_one_trace_id_follows_a_request(worker, office, officer, signed_in, monkeypatch, log_lines):
    secret = issue(officer, actor=None)
    with ModelStub(reply(item(record_types={"memos": "memo"}, period="2005"))) as stub:
        stub.install(
            monkeypatch, FOIA_READER="model", FOIA_MODEL_PROMPT_PRICE=2, FOIA_MODEL_COMPLETION_PRICE=10
        )
        response = Program(secret).post("/api/requests", {"text": "Send memos from 2005."})
        wait_until(
            lambda: any(line["logger"] == "intake.casework.cases.tasks" for line in log_lines()),
            "the reading",
        )

    trace, case = response["X-Trace-Id"], Case.objects.get()
    assert response.json()["trace_id"] == stub.requests[0].headers["x-request-id"] == trace
    events = Event.objects.filter(subject=case.audit_subject)
    assert {"case.opened", "case.model_called", "case.proposed"} <= {event.action for event in events}
    assert {event.trace_id for event in events} == {trace}
    logged = {line["message"] for line in log_lines() if line["trace_id"] == trace}
    assert logged >= {"POST /api/requests", "Read RQ-0001 with the model reader"}
    assert not [word for word in ("memos", secret, "stub-key") if word in str(log_lines())]

    timeline = words(signed_in(officer).get(case.get_absolute_url()), "//*[@id='timeline']")
    assert "s, 1,000 tokens in and 100 out, cost 0.003000)" in timeline
    assert re.search(r"Read by the language model \(\d+\.\d+ s\)", timeline)
    assert trace in timeline
