import json

import pytest

from intake.casework.cases.models import LanguageModelCall
from tests.support.cases import proposed_case
from tests.support.model_stub import ModelStub, refusal, says, status, truncated


def rewords(old, new):
    return lambda request: says(json.dumps({"letter": json.loads(request.text)["letter"].replace(old, new)}))


@pytest.fixture
def stub(monkeypatch):
    with ModelStub() as stub:
        stub.install(monkeypatch)
        yield stub


@pytest.fixture
def writing(under, write):
    under("us-ca", "2026-03-05")
    return write(proposed_case(), "clarification", question="Which pit?")


def test_a_faithful_draft_is_taken_and_the_call_is_counted(stub, writing):
    stub.script(rewords("We write about", "Thank you for"))
    writing.press("polish")
    assert "Thank you for your request RQ-0001" in writing.press("download").context["letter"].body
    assert LanguageModelCall.objects.get().prompt_tokens == 1000
    assert [message["role"] for message in stub.requests[0].body["messages"]] == ["system", "user"]


def test_any_other_answer_keeps_the_templates_text(stub, writing):
    body = writing.body
    for answer, why in [
        (rewords("March 16", "March 17"), "The date March 17, 2026 is not"),
        (rewords("Sincerely", "The fee is $5."), "The amount $5 is not"),
        (rewords("RQ-0001", ""), "The reference RQ-0001 is missing"),
        (rewords("Which pit?", "Anything?"), "It changed “Which pit?”"),
        (says("Certainly!"), "could not be understood"),
        (status(401), "did not accept the key"),
        (refusal(), "declined"),
        (truncated(), "was cut off"),
    ]:
        stub.script(answer)
        assert why in writing.press("polish").text
        assert writing.body == body


def test_nothing_is_sent_past_the_daily_cap_or_with_no_model(stub, writing, monkeypatch):
    monkeypatch.setenv("FOIA_MODEL_DAILY_CAP", "0")
    assert "cap of 0 is reached" in writing.press("polish").text
    monkeypatch.delenv("FOIA_MODEL")
    page = writing.press("polish").text
    assert "is not set up" in page
    assert "Ask the model" not in page
    assert stub.requests == []
