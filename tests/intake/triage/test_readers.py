import subprocess
import sys
from dataclasses import replace
from datetime import date

import pytest

from directive.validation import InputError
from intake.triage.readers import Readers
from intake.triage.reading.result import Question
from tests.support.model_stub import ModelStub, item, reply
from tests.support.scripted_reader import ScriptedReader

TEXT = "Please send memos."
SERVER = {"FOIA_MODEL": "m", "OPENAI_BASE_URL": "http://127.0.0.1:8080/v1"}


@pytest.fixture
def stub():
    with ModelStub(reply(item(record_types={"memos": "memo"}))) as server:
        yield server


@pytest.fixture
def read(stub, cascadia):
    def read(confidence, *, ask_model=False, questions=(), **settings):
        readers = Readers.from_environment(environment=stub.environment | settings)
        offline = ScriptedReader(
            {"memos": ("record_types", "memo")}, {}, confidence, {"questions": questions}
        )
        readers = replace(readers, offline_reader=offline)
        return readers.read(TEXT, date(2026, 3, 4), cascadia.policy, lambda _: (), ask_model=ask_model)

    return read


@pytest.mark.parametrize(
    ("mode", "confidence", "ask_model", "stands", "other"),
    [
        ("", 1, False, "offline", None),
        ("auto", 0.3, False, "model", "offline"),
        ("auto", 1, True, "offline", "model"),
        ("auto", 0.3, True, "model", "offline"),
        (" Model ", 1, False, "model", "offline"),
        ("offline", 0.3, False, "offline", None),
        ("offline", 0.3, True, "offline", None),
    ],
)
def test_who_reads_and_whose_reading_stands(read, stub, mode, confidence, ask_model, stands, other):
    result = read(confidence, ask_model=ask_model, FOIA_READER=mode)
    assert (result.reading.reader, result.other and result.other.reader) == (stands, other)
    assert result.assessment.reader == stands
    assert len(stub.requests) == result.needed_model == bool(other)


@pytest.mark.parametrize(("kind", "calls"), [("not_understood", 1), ("bad_dates", 1), ("special_copy", 0)])
def test_auto_asks_about_whatever_a_model_might_settle_though_nothing_would_be_sent(read, stub, kind, calls):
    read(1, questions=(Question(kind, "Well?"),))
    assert len(stub.requests) == calls


def test_no_text_leaves_without_a_model_name_whatever_else_is_set(read, stub):
    result = read(0.3, ask_model=True, FOIA_MODEL=" ")
    assert result.reading.notices == ("The language model is not set up, so this is the offline reading.",)
    assert not stub.requests


def test_has_model_follows_the_process_environment(stub, monkeypatch):
    stub.install(monkeypatch)
    assert Readers.from_environment().has_model
    monkeypatch.delenv("FOIA_MODEL")
    assert not Readers.from_environment().has_model


@pytest.mark.parametrize(
    ("environment", "message"),
    [
        ({"FOIA_READER": "psychic"}, "FOIA_READER: 'psychic' is not one of"),
        ({"FOIA_READER": "model"}, "FOIA_MODEL: the model reader was chosen"),
        ({"FOIA_MODEL": "m"}, "set OPENAI_BASE_URL"),
        (SERVER | {"OPENAI_BASE_URL": "", "OPENAI_API_KEY": "secret"}, "OPENAI_BASE_URL: expected"),
        (SERVER | {"OPENAI_BASE_URL": "localhost:8080"}, "OPENAI_BASE_URL: expected"),
        (SERVER | {"OPENAI_BASE_URL": "http://me:secret@localhost:port"}, "OPENAI_BASE_URL: expected"),
        (SERVER | {"OPENAI_API_KEY": "“secret”"}, "OPENAI_API_KEY: it holds a character"),
        (SERVER | {"FOIA_MODEL_TIMEOUT": "0"}, "FOIA_MODEL_TIMEOUT: '0' is not a number from"),
        (SERVER | {"FOIA_MODEL_TIMEOUT": "nan"}, "FOIA_MODEL_TIMEOUT"),
        (SERVER | {"FOIA_MODEL_DAILY_CAP": "1.5"}, "not a whole number"),
        (SERVER | {"FOIA_MODEL_MAX_TOKENS": "0"}, "FOIA_MODEL_MAX_TOKENS: '0' is not a number from"),
        (SERVER | {"FOIA_MODEL_EFFORT": "lots"}, "FOIA_MODEL_EFFORT: 'lots' is not one of"),
        (SERVER | {"FOIA_MODEL_PROMPT_PRICE": "$1"}, "FOIA_MODEL_PROMPT_PRICE"),
    ],
)
def test_a_bad_setting_is_named_and_no_secret_is_shown(environment, message):
    with pytest.raises(InputError, match=message) as caught:
        Readers.from_environment(environment=environment)
    assert "secret" not in str(caught.value)


def test_setting_up_imports_neither_openai_nor_django():
    program = (
        "import sys; from intake.triage.readers import Readers;"
        f"Readers.from_environment(environment={SERVER});"
        "print({'openai', 'django'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
