"""TLS, signing in and patience, against a real SMTP server."""

import os
import ssl
import subprocess
import sys
import time

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from tests.support.cases import proposed_case
from tests.support.letters import REQUESTER
from tests.support.mail_server import mail_server

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")


@pytest.fixture
def send(write):
    def sent():
        case = proposed_case(**REQUESTER)
        write(case, "acknowledgment").press("send")
        return case.letters.get()

    return sent


@pytest.mark.parametrize(
    ("security", "offered", "password", "certified", "said"),
    [
        ("starttls", "starttls", "right", "127.0.0.1", "accepted it"),
        ("tls", "tls", "right", "127.0.0.1", "accepted it"),
        ("starttls", "starttls", "wrong", "127.0.0.1", "535"),
        ("starttls", "starttls", "right", "elsewhere.example", "certificate verify failed"),
        ("tls", "tls", "right", "elsewhere.example", "certificate verify failed"),
        ("starttls", "none", "right", "127.0.0.1", "STARTTLS extension not supported"),
    ],
)
def test_the_password_goes_only_to_the_right_server_over_tls(
    settings, monkeypatch, tmp_path, send, security, offered, password, certified, said
):
    authority, context, heard = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), []
    authority.issue_cert(certified).configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "desk", password
    settings.EMAIL_USE_TLS, settings.EMAIL_USE_SSL = security == "starttls", security == "tls"

    def sign_in(server, session, envelope, mechanism, given):
        heard.append(given.password)
        return AuthResult(success=given.password == b"right", handled=False)

    tls = {"starttls": {"tls_context": context}, "tls": {"ssl_context": context}, "none": {}}[offered]
    with mail_server(
        settings, authenticator=sign_in, auth_required=True, auth_require_tls=False, **tls
    ) as inbox:
        letter = send()
    assert said in letter.delivery_note
    assert (letter.delivery, len(inbox.messages)) == (("sent", 1) if said == "accepted it" else ("failed", 0))
    assert bool(heard) == (said in ("accepted it", "535"))


def test_a_server_that_is_slow_to_accept_is_waited_for(settings, inbox, send):
    settings.EMAIL_TIMEOUT = 2
    inbox.after_data = lambda server: time.sleep(2.5)
    assert send().delivery == "sent"


@pytest.mark.parametrize(("password", "security"), [("", "none"), ("secret", "starttls")])
def test_a_password_is_encrypted_by_default(tmp_path, password, security):
    shown = subprocess.check_output(
        [sys.executable, "-c", "from foia import settings; print(settings.EMAIL_SECURITY)"],
        env=os.environ | {"FOIA_DATA_DIR": str(tmp_path), "EMAIL_HOST_PASSWORD": password},
    )
    assert shown.decode().strip() == security
