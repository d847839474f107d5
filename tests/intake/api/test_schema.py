"""FUZZ_EXAMPLES=2000 makes a long run of the search for a failing call."""

import os

import pytest
import schemathesis
from django.core import signals
from django.db import close_old_connections
from hypothesis import HealthCheck, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from foia.wsgi import application
from tests.support.cases import partial_case

OPERATIONS = {
    ("GET", "/api/requests/{reference}/earlier"),
    ("POST", "/api/requests"),
    ("GET", "/api/requests"),
    ("GET", "/api/requests/{reference}"),
    ("POST", "/api/check"),
    ("GET", "/api/priors"),
}
CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]


@pytest.fixture
def open_connection():
    """As Django's own test client does: the end of a call must not close the test's transaction."""
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    yield
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


def test_staff_and_tokens_read_the_same_schema_and_it_offers_no_way_to_decide(
    office, program, officer, signed_in
):
    schema = program.get("/api/openapi.json").json()
    assert signed_in(officer).get("/api/openapi.json").json() == schema
    assert {
        (method.upper(), path) for path in schema["paths"] for method in schema["paths"][path]
    } == OPERATIONS


@pytest.mark.parametrize(("method", "path"), sorted(OPERATIONS))
def test_no_generated_call_fails_or_strays_from_the_schema(office, secret, open_connection, method, path):
    partial_case()
    headers = {"Authorization": f"Bearer {secret}"}
    operation = schemathesis.openapi.from_wsgi("/api/openapi.json", application, headers=headers)[path][
        method
    ]
    statuses = set()

    @settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", 20)), suppress_health_check=list(HealthCheck))
    @given(operation.as_strategy() | operation.as_strategy(generation_mode=GenerationMode.NEGATIVE))
    def call(case):
        statuses.add(case.call_and_validate(headers=headers, checks=CHECKS).status_code)

    call()
    assert statuses - {401}
