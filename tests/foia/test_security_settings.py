import json
import logging

import pytest

from foia.audit.tracing import traced
from foia.logs import JsonLines


def test_pages_allow_no_inline_script_and_are_not_cached(office, officer, signed_in):
    response = signed_in(officer).get("/")
    assert response["Content-Security-Policy"].startswith("default-src 'self';")
    assert "unsafe" not in response["Content-Security-Policy"]
    assert response["Cache-Control"] == "no-store"


def test_the_deployment_check_is_clean_behind_tls(installation):
    installation.environment["FOIA_URL"] = "https://records.example.gov"
    assert "no issues" in installation.run("check", "--deploy", "--fail-level", "WARNING").stdout


@pytest.mark.parametrize(
    ("name", "value"),
    [("FOIA_URL", "records.example.gov"), ("EMAIL_SECURITY", "ssl"), ("EMAIL_PORT", "smtp")],
)
def test_a_bad_setting_is_named(installation, name, value):
    installation.environment[name] = value
    done = installation.run("init", check=False)
    assert done.returncode == 1
    assert done.stderr.startswith(f"foia init: {name} must")


@pytest.mark.parametrize("logger", ["intake.casework.cases.tasks", "celery.app.trace"])
def test_a_logged_exception_gives_its_place_and_trace_but_not_its_words(caplog, logger):
    caplog.handler.setFormatter(JsonLines())
    request_text = "my neighbour's medical file"
    with traced("abc123"):
        try:
            int(request_text)
        except ValueError as error:
            logging.getLogger(logger).exception("Failed: %s", error if "celery" in logger else "RQ-0001")
    line = json.loads(caplog.text)
    assert (line["trace_id"], line["error"][0]["type"]) == ("abc123", "builtins.ValueError")
    assert __file__ in line["error"][0]["stack"][0]
    assert "medical" not in caplog.text
