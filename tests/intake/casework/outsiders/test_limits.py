import subprocess
import sys

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from intake.casework.features.actions import switch
from intake.casework.features.models import Feature
from intake.casework.outsiders import limits
from intake.casework.outsiders.guard import FORM_BYTES
from intake.casework.outsiders.limits import HOUR, RateLimit, RateLimitError, network_of

TWO = RateLimit(2, HOUR, "tries an hour")


@pytest.fixture
def front(office):
    switch(Feature.PUBLIC_FORM, on=True, actor=None)
    return "/public/"


def test_each_visitor_has_their_own_allowance_which_comes_back(monkeypatch):
    for who in "aab":
        TWO.spend(who)
    with pytest.raises(RateLimitError, match=r"2 tries an hour has been reached\. Try again in 60 minutes"):
        TWO.spend("a")
    later = limits.time() + HOUR
    monkeypatch.setattr(limits, "time", lambda: later)
    TWO.spend("a")


def test_another_process_counts_against_the_same_limit(settings):
    program = f"""
import pathlib, django.conf
django.conf.settings.configure(SECRET_KEY={settings.SECRET_KEY!r}, DATA_DIR=pathlib.Path({str(settings.DATA_DIR)!r}))
from intake.casework.outsiders.limits import RateLimit
{TWO!r}.spend()"""  # noqa: E501
    subprocess.run([sys.executable, "-c", program], check=True)
    TWO.spend()
    with pytest.raises(RateLimitError):
        TWO.spend()


def test_a_damaged_file_of_counts_shuts_nobody_out_and_is_replaced(settings):
    (settings.DATA_DIR / "rate-limits.sqlite3").write_bytes(b"not a database" * 100)
    for _ in range(3):
        TWO.spend()
    with pytest.raises(RateLimitError):
        TWO.spend()


def test_a_household_on_ipv6_is_one_visitor(rf):
    addresses = ["2001:db8::1", "2001:db8::2:1", "2001:db8:0:1::1", "::ffff:192.0.2.1", "192.0.2.1"]
    assert len({network_of(rf.get("/", REMOTE_ADDR=address)) for address in addresses}) == 3


def test_a_refusal_keeps_what_was_typed_and_writes_nothing(front, client, settings):
    settings.PUBLIC_RATE = 1
    assert client.get(front).status_code == 200
    with CaptureQueriesContext(connection) as queries:
        response = client.post(front, {"text": "The <quarry> file"})
    assert response.status_code == 429
    assert int(response["Retry-After"]) <= 60
    assert "The &lt;quarry&gt; file" in response.text
    assert "Other ways to reach us" in response.text
    assert all(query["sql"].startswith("SELECT") and "lock" not in query["sql"] for query in queries)


def test_too_much_is_refused_with_its_limit_and_its_text(front, client):
    response = client.post(front, {"text": "so long " * (FORM_BYTES // 8 + 1)})
    assert response.status_code == 413
    assert "2.0\N{NO-BREAK SPACE}MB" in response.text
    assert "so long so long" in response.text


def test_another_site_cannot_have_its_visitors_send_a_form(front, client):
    assert client.post(front, headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403


@pytest.mark.parametrize("address", ["/public/nothing/", "/custodian/nothing/", "/public/"])
def test_an_error_page_shows_nothing_of_the_desk(office, officer, signed_in, address):
    response = signed_in(officer).get(address)
    assert (response.status_code, response["Referrer-Policy"]) == (404, "no-referrer")
    assert "FOIA Desk" not in response.text
    assert "queue" not in response.text
