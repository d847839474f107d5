import pytest
from django.db import OperationalError
from django.test import Client

from intake.casework.cases.models import Case

TEXT = {"text": "Memos."}


def refusal(response):
    assert response["Content-Type"] == "application/json"
    return response.status_code, response.json()["error"]


@pytest.mark.parametrize("header", [None, "", "Bearer", "Bearer wrong", "Bearer é\x01", "Basic {secret}"])
def test_without_a_good_token_it_is_401(secret, header):
    headers = {} if header is None else {"Authorization": header.format(secret=secret)}
    for path in ("/api/requests", "/api/check", "/api/openapi.json", "/api/", "/api/nothing"):
        response = Client().get(path, headers=headers)
        assert (refusal(response)[0], response["WWW-Authenticate"]) == (401, "Bearer"), path


def test_a_session_is_no_token(office, officer, signed_in):
    assert refusal(signed_in(officer).post("/api/requests", TEXT, "application/json"))[0] == 401


@pytest.mark.parametrize(
    "path", ["/api/", "/api/a%0Ab", "/api/requests/RQ-9", "/api/requests/%00", "/api/requests/RQ-9/confirm"]
)
def test_what_is_not_there_is_404(program, path):
    assert refusal(program.get(path))[0] == 404


def test_another_method_is_405(program):
    response = program.delete("/api/requests")
    assert (refusal(response), response["Allow"]) == ((405, "This route takes only GET, POST."), "GET, POST")


@pytest.mark.parametrize(
    ("path", "body", "status", "start"),
    [
        ("requests", '{"text": ', 400, "The body is not JSON: Expecting value: line 1 column 10"),
        ("requests", b"\xff\xfe\xfd", 400, "The body is not JSON"),
        pytest.param("check", "[" * 100_000, 400, "The body is not JSON", id="deep"),
        ("requests", "", 422, "body: expected a JSON object"),
        ("check", "[1]", 422, "body: expected a JSON object"),
        ("requests", {"received": "2026-03-04"}, 422, "text: Field required"),
        ("requests", {"text": " "}, 422, "text: the request is empty"),
        ("requests", {"text": "x" * 1_000_001}, 422, "text: 1,000,001 characters"),
        ("requests", TEXT | {"received": "2026-02-30"}, 422, "received: '2026-02-30' is not a real date"),
        ("requests", TEXT | {"received": "2999-01-01"}, 422, "received: 2999-01-01 must be from 1900"),
        ("requests", TEXT | {"recieved": "2026-03-04"}, 422, "body: 'recieved' is not a field"),
        ("requests", TEXT | {"requester_email": "a@b.org\nBcc: c"}, 422, "requester_email: it is not"),
        ("requests", TEXT | {"subject": "x" * 201}, 422, "subject: String should have at most 200"),
        ("check", {}, 422, "give text, or at least one item"),
        ("check", {"items": [{}, {"topics": ["no"]}]}, 422, "items[1].topics: the office has no topic 'no'"),
        ("check", {"items": [{"topic": []}]}, 422, "items[0].topic: Extra inputs"),
        ("check", {"items": [{}] * 201}, 422, "items: List should have at most 200"),
    ],
)
def test_a_bad_body_is_told_its_place_and_cause(program, office, path, body, status, start):
    said_status, said = refusal(program.post(f"/api/{path}", body))
    assert (said_status, said[: len(start)]) == (status, start)
    assert not Case.objects.exists()


def test_a_bad_query_is_told_its_place(program, office):
    assert refusal(program.get("/api/priors?limit=0"))[1].startswith("limit: ")
    assert refusal(program.get("/api/requests?state=lost"))[1].startswith("state: ")


@pytest.mark.parametrize("path", ["/api/requests", "/api/check"])
def test_characters_that_no_database_holds_are_replaced(program, office, path):
    body = {"text": "Memos \0 \ud83d from 2024."}
    assert program.post(path, body, headers={"Idempotency-Key": "é"}).status_code in (200, 201)


def test_an_oversized_body_is_413(program, office, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 1000
    response = program.post("/api/requests", {"text": "x" * 1000})
    assert refusal(response) == (413, "The body is over the limit of 1,000 bytes.")


@pytest.mark.parametrize("path", ["/api/requests", "/api/check"])
def test_with_no_office_it_says_so(program, path):
    assert refusal(program.post(path, TEXT)) == (409, "The office has not been set up yet.")


def test_a_bad_setting_is_not_blamed_on_the_caller(program, office, monkeypatch):
    monkeypatch.setenv("FOIA_READER", "guess")
    assert refusal(program.post("/api/check", TEXT))[0] == 503


@pytest.mark.parametrize(("fault", "status"), [(KeyError, 500), (OperationalError, 503)])
def test_a_fault_is_json_too_and_saves_and_reveals_nothing(program, office, monkeypatch, fault, status):
    def fail(case):
        raise fault("private words")

    monkeypatch.setattr("intake.casework.cases.actions.opening.queue_reading", fail)
    response = program.post("/api/requests", TEXT)
    assert refusal(response)[0] == status
    assert "private" not in response.text
    assert not Case.objects.exists()
