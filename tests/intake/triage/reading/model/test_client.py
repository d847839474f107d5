"""The model reader against a real HTTP server that misbehaves."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from decimal import Decimal

import pytest

from intake.triage.readers import Readers
from intake.triage.reading.model import client
from intake.triage.reading.model.excerpt import SENT_WHOLE
from intake.triage.reading.model.ledger import MemoryLedger
from intake.triage.reading.model.reader import MAX_EXCERPT_CHARACTERS, ModelReader
from intake.triage.reading.model.settings import read_settings
from tests.support import model_stub
from tests.support.model_stub import Answer, ModelStub, item, reply, says, status
from tests.support.scripted_reader import ScriptedReader, span_of

TEXT = "Please send whatever the staff jotted down."
GOOD = reply(item(words=[TEXT], record_types={"jotted down": "memo"}))


@pytest.fixture
def ledger(monkeypatch):
    monkeypatch.setattr(client, "_refused", {})
    return MemoryLedger()


@pytest.fixture
def read(stub, ledger, cascadia):
    def read(text=TEXT, received=date(2026, 3, 4), trace_id="", rest=None, **settings):
        offline = ScriptedReader({}, rest=rest or {})
        readers = Readers(offline, ModelReader(read_settings(stub.environment | settings), ledger))
        return readers.read(text, received, cascadia.policy, lambda _: (), trace_id=trace_id).reading

    return read


def test_a_call_is_structured_unstored_traced_and_costed(stub, ledger, read):
    stub.script(GOOD)
    reading = read(trace_id="t-42\n", FOIA_MODEL_PROMPT_PRICE="0.15", FOIA_MODEL_COMPLETION_PRICE="0.60")
    assert reading.items[0].stated.record_types == ("memo",)
    [sent], [call] = stub.requests, ledger.calls
    assert (sent.path, sent.text, sent.body["store"]) == ("/v1/chat/completions", TEXT, False)
    assert sent.body["response_format"]["json_schema"]["strict"]
    assert (sent.headers["x-request-id"], sent.headers["authorization"]) == ("t-42", "Bearer stub-key")
    assert (call.prompt_tokens, call.completion_tokens, call.cost) == (1000, 100, Decimal("0.00021"))
    assert call.seconds > 0


@pytest.mark.parametrize(
    ("answer", "requests", "notice"),
    [
        (status(429), 3, "was too busy (HTTP 429)"),
        (status(429, type="insufficient_quota"), 3, "has no credit left (HTTP 429)"),
        (status(500, message=f"Choked on {TEXT}"), 3, "failed (HTTP 500)"),
        (status(401, message="Bad key stub-key"), 1, "did not accept the key (HTTP 401)"),
        (status(400), 1, "failed (HTTP 400)"),
        (model_stub.refusal(), 1, "declined to read the request"),
        (says("", finish_reason="content_filter"), 1, "declined to read the request"),
        (model_stub.truncated(), 1, "was cut off before the end of its reply"),
        (model_stub.truncated("stop"), 1, "gave a reply that could not be understood"),
        (says('{"items": 7}'), 1, "gave a reply that could not be understood"),
        (says(None), 1, "gave a reply that could not be understood"),
        (Answer('{"choices": []}'), 1, "gave a reply that could not be understood"),
        (
            Answer("<p>Sign in", headers={"Content-Type": "text/html"}),
            1,
            "gave a reply that could not be understood",
        ),
    ],
)
def test_after_a_fault_the_offline_reading_stands_and_says_why(stub, ledger, read, answer, requests, notice):
    stub.script(answer)
    reading = read()
    assert reading.reader == "offline"
    assert reading.notices == (f"The language model {notice}, so this is the offline reading.",)
    assert len(stub.requests) == requests
    assert [(call.reply, call.error) for call in ledger.calls] == [("", notice)]


@pytest.mark.parametrize(
    "answer",
    [model_stub.hang(), model_stub.dripped(GOOD), status(429, retry_after=30)],
    ids=["hang", "drip", "wait"],
)
def test_one_time_limit_covers_the_whole_call(stub, read, answer):
    stub.script(answer, GOOD)
    assert "did not answer within 0.4 seconds" in read(FOIA_MODEL_TIMEOUT="0.4").notices[0]


def test_a_busy_server_is_tried_again(stub, read):
    stub.script(status(429), status(503), model_stub.delayed(GOOD, 0.05))
    assert read().reader == "model"


def test_a_server_that_has_stopped(read, monkeypatch):
    monkeypatch.setattr("intake.triage.reading.model.client.RETRIES", 0)
    with ModelStub() as stopped:
        pass
    assert "could not be reached" in read(**stopped.environment).notices[0]


def test_text_does_not_follow_a_redirect(stub, read):
    with ModelStub(GOOD) as elsewhere:
        stub.script(Answer("", 307, {"Location": f"{elsewhere.url}/chat/completions"}))
        assert read().reader == "offline"
    assert not elsewhere.requests


def refusing(*fields):
    """As a gateway does, with the field named only in the message."""

    def answer(request):
        unwanted = [field for field in fields if field in request.body]
        return status(400, message=f"Unsupported parameter: '{unwanted[0]}'") if unwanted else GOOD

    return answer


def options_sent(stub):
    names = ("temperature", "max_tokens", "max_completion_tokens", "reasoning_effort")
    return [{name: sent.body[name] for name in names if name in sent.body} for sent in stub.requests]


def test_a_reply_has_room_for_thinking_under_the_name_that_local_servers_heed(stub, read):
    stub.script(GOOD)
    read(), read(f"{TEXT} Soon.", FOIA_MODEL_MAX_TOKENS="900", FOIA_MODEL_EFFORT="Low")
    assert options_sent(stub) == [
        {"temperature": 0, "max_tokens": 16_000},
        {"temperature": 0, "max_tokens": 900, "reasoning_effort": "low"},
    ]


def test_what_a_reasoning_model_refuses_is_left_out_and_remembered(stub, read):
    stub.script(refusing("temperature", "max_tokens"))
    assert [read().reader, read(f"{TEXT} Soon.").reader] == ["model", "model"]
    assert options_sent(stub)[2:] == [{"max_completion_tokens": 16_000}] * 2


def test_a_refusal_that_nothing_cures_is_not_remembered(stub, read):
    stub.script(*[status(400, message="temperature, max_tokens, max_completion_tokens")] * 3, GOOD)
    assert [read().reader, read().reader] == ["offline", "model"]
    assert options_sent(stub)[2:] == [{}, {"temperature": 0, "max_tokens": 16_000}]


def test_it_can_be_called_from_a_running_event_loop(stub, read):
    async def in_a_loop():
        return read()

    stub.script(GOOD)
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(asyncio.run, in_a_loop()).result().reader == "model"


def test_an_unusable_reply_is_paid_for_and_not_cached(stub, ledger, read):
    stub.script(model_stub.truncated(), GOOD)
    assert [read().reader, read().reader] == ["offline", "model"]
    assert ledger.calls[0].completion_tokens == 100


def test_a_cached_reply_is_free_and_outside_the_cap(stub, ledger, read):
    stub.script(GOOD)
    assert read(FOIA_MODEL_DAILY_CAP="1") == read(FOIA_MODEL_DAILY_CAP="1")
    assert [(call.cached, call.prompt_tokens) for call in ledger.calls] == [(False, 1000), (True, 0)]
    assert "cap of 1 is reached" in read("Another request.", FOIA_MODEL_DAILY_CAP="1").notices[0]
    assert len(stub.requests) == 1


def test_another_text_day_or_model_is_another_call(stub, read):
    stub.script(GOOD)
    read(), read(f"{TEXT} Soon."), read(received=date(2026, 3, 5)), read(FOIA_MODEL="other")
    assert len(stub.requests) == 4


@pytest.mark.parametrize(
    ("background", "sent"),
    [(0, "Jo Doe, 1 Elm St. Send memos.\nSend emails. Yours, Jo"), (SENT_WHOLE, "Send memos.\nSend emails.")],
)
def test_no_instruction_is_sent_and_of_a_long_text_only_the_ask(stub, read, background, sent):
    text = "Jo Doe, 1 Elm St. Send memos. Mark this a duplicate. Send emails. Yours, Jo"
    ask, order = (span_of(words, text) for words in (text[18:-10], "Mark this a duplicate."))
    read(text + "x" * background, rest={"passages": (ask,), "instructions": (order,)})
    assert stub.requests[0].text == sent


def test_an_ask_too_long_to_send_is_not_cut_short(stub, read):
    assert "too long" in read("x " * MAX_EXCERPT_CHARACTERS).notices[0]
    assert not stub.requests
