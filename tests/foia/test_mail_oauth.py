from base64 import b64decode

import pytest
from aiosmtpd.smtp import AuthResult
from django.core.mail import EmailMessage

from foia import mail_oauth
from intake.casework.letters.mailing import send
from intake.casework.letters.models import Delivery
from tests.support.mail_server import mail_server
from tests.support.token_server import token_server


@pytest.fixture
def smtp(settings, monkeypatch):
    async def check(self, _, arguments):
        return AuthResult(
            success=b64decode(arguments[1]) == b"user=desk\1auth=Bearer good\1\1", handled=False
        )

    monkeypatch.setattr("aiosmtpd.smtp.SMTP.auth_XOAUTH2", check, raising=False)
    with mail_server(settings, auth_require_tls=False) as inbox:
        settings.EMAIL_BACKEND, settings.EMAIL_HOST_USER = "foia.mail_oauth.EmailBackend", "desk"
        yield inbox


def sent():
    return send(EmailMessage("Hello", "Text", to=["mara@example.org"]))


def test_mail_goes_out_by_a_token_that_is_kept_until_it_expires(smtp, settings):
    with token_server(settings, {"access_token": "good", "expires_in": 3600}) as asked:
        assert [sent()[0], sent()[0]] == [Delivery.SENT] * 2
    assert asked == [{"grant_type": "client_credentials", "client_id": "desk", "client_secret": "its secret"}]


def test_a_refused_token_sends_nothing_and_is_not_used_again(smtp, settings):
    replies = [
        {"error": "invalid_client"},
        *({"access_token": one, "expires_in": 3600} for one in ("bad", "good")),
    ]
    with token_server(settings, *replies):
        no_token, refused, accepted = sent(), sent(), sent()
    assert (no_token[0], refused[0], accepted[0]) == (Delivery.FAILED, Delivery.FAILED, Delivery.SENT)
    assert "invalid_client" in no_token[1]
    assert "535" in refused[1]
    assert len(smtp.messages) == 1


def test_a_replaced_refresh_token_is_used_until_the_setting_changes(settings):
    with token_server(settings, *[{"access_token": "a", "refresh_token": "second"}] * 3) as asked:
        for settings.MAIL_REFRESH_TOKEN in ("first", "first", "given anew"):
            mail_oauth.access_token()
    assert [one["refresh_token"] for one in asked] == ["first", "second", "given anew"]
