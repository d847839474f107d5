from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from foia.accounts.tokens.actions import issue
from foia.audit.models import Event
from intake.casework.cases.models import Case
from priors.models import Prior
from tests.support.api import Program
from tests.support.cases import QUARRY_TEXT, confirm_case, proposed_case, read
from tests.support.priors import recall

BODY = {"text": QUARRY_TEXT, "received": "2026-03-04"}
KEY = {"Idempotency-Key": "portal-17"}
pytestmark = pytest.mark.usefixtures("office")


def test_a_request_has_no_proposal_until_it_is_read_and_then_the_one_that_check_gives(program):
    response = program.post("/api/requests", BODY)
    assert (response.status_code, response.json()["reference"]) == (201, "RQ-0001")
    assert program.get(response["Location"]).json()["proposal"] is None

    read(Case.objects.get())

    proposal = program.get("/api/requests/RQ-0001").json()["proposal"]
    assert (proposal["disposition"], proposal["residual_from"]) == ("PARTIAL", "2024-07-01")
    assert proposal == program.post("/api/check", BODY | {"id": "RQ-0001"}).json()


def test_the_particulars_are_kept_and_the_trail_names_the_user_and_the_token(program, secret):
    program.post("/api/requests", BODY | {"requester_email": "ada@example.org", "fee_waiver": True})
    case, event = Case.objects.get(), Event.objects.get(action="case.submitted")
    assert (case.requester_email, case.fee_waiver) == ("ada@example.org", True)
    assert event.actor_name == "officer"
    assert secret[:11] in event.details["summary"]


def test_with_no_date_it_was_received_today(program, office):
    assert program.post("/api/requests", {"text": "Memos."}).json()["received"] == str(office.today())


def test_a_proposal_follows_the_log_and_the_decision_is_shown(program, officer):
    decided, undecided = proposed_case(), proposed_case()
    confirm_case(decided, officer)
    recall("P-001")
    assert program.get(f"/api/requests/{undecided}").json()["proposal"]["disposition"] == "NO_REUSE_PRIOR"
    decision = program.get(f"/api/requests/{decided}").json()["decision"]
    assert (decision["kind"], decision["reused_priors"]) == ("confirm", ["P-001"])


def test_a_retry_leads_to_the_same_case_even_with_a_new_token(program, officer):
    first = program.post("/api/requests", BODY, headers=KEY)
    again = Program(issue(officer, actor=None)).post(
        "/api/requests", dict(reversed(BODY.items())), headers=KEY
    )
    assert (again.status_code, again.json()) == (201, first.json())
    assert (first.get("Idempotent-Replayed"), again["Idempotent-Replayed"]) == (None, "true")
    assert Case.objects.count() == Event.objects.filter(action="case.submitted").count() == 1


@pytest.mark.parametrize(
    "change", [{"text": "Memos."}, {"received": "2026-03-05"}, {"requester_name": "Ada"}]
)
def test_the_same_key_with_another_body_is_refused(program, change):
    program.post("/api/requests", BODY, headers=KEY)
    response = program.post("/api/requests", BODY | change, headers=KEY)
    assert (response.status_code, Case.objects.count()) == (422, 1)
    assert "RQ-0001, with another body" in response.json()["error"]


def test_a_refused_call_does_not_use_up_its_key(program):
    assert program.post("/api/requests", BODY | {"text": " "}, headers=KEY).status_code == 422
    assert program.post("/api/requests", BODY, headers=KEY).status_code == 201


def test_without_a_key_or_from_another_user_the_same_words_are_another_request(program, colleague):
    program.post("/api/requests", BODY)
    program.post("/api/requests", BODY)
    program.post("/api/requests", BODY, headers=KEY)
    Program(issue(colleague, actor=None)).post("/api/requests", BODY, headers=KEY)
    assert Case.objects.count() == 4


@pytest.mark.django_db(transaction=True)
def test_retries_at_once_make_one_case(secret):
    start = Barrier(4)

    def send(_):
        start.wait()
        try:
            return Program(secret).post("/api/requests", BODY, headers=KEY).json()["reference"]
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(send, range(4))) == ["RQ-0001"] * 4
    assert Case.objects.count() == 1


def walk(program, address):
    while address:
        page = program.get(address).json()
        yield from page["items"]
        address = page["next"]


def test_following_next_visits_every_prior_once(program):
    listed = [prior["id"] for prior in walk(program, "/api/priors?limit=7")]
    assert listed == list(Prior.objects.order_by("pk").values_list("reference", flat=True))
    assert len(listed) > 14


def test_following_next_keeps_the_filter(program, officer):
    cases = [proposed_case() for _ in range(4)]
    confirm_case(cases[2], officer)
    listed = [case["reference"] for case in walk(program, "/api/requests?limit=1&state=proposed")]
    assert listed == ["RQ-0001", "RQ-0002", "RQ-0004"]


@pytest.mark.parametrize("route", ["/api/requests", "/api/priors"])
def test_a_longer_page_takes_no_more_queries(program, route):
    for _ in range(5):
        proposed_case()

    def queries(limit):
        with CaptureQueriesContext(connection) as made:
            assert len(program.get(route, {"limit": limit}).json()["items"]) == limit
        return len(made)

    assert queries(5) == queries(1)


def test_a_requests_earlier_ones_are_listed(program):
    _, case = (proposed_case(text=f"Report 25-031877{more}") for more in ("", " and report 25-031900"))
    (earlier,) = program.get(f"/api/requests/{case}/earlier").json()["earlier"]
    assert (earlier["reference"], earlier["relation"]) == ("RQ-0001", "overlap")
    assert (earlier["shared"][0], earlier["differs"]) == ("25-031877", ["25-031900 was not asked for"])
    assert program.get("/api/requests/RQ-0009/earlier").status_code == 404
