"""A real OpenID provider on loopback, and an authenticator app."""

import time

import pytest
import requests
from allauth.mfa.totp.internal.auth import format_hotp_value, generate_totp_secret, hotp_value
from django.core.cache import cache
from django.urls import reverse

from foia.accounts.second_factor.actions import add_second_factor
from tests.support.services import free_port


class Provider:
    def __init__(self, url):
        self.url = url

    def knows(self, sub, **claims):
        requests.put(f"{self.url}/users/{sub}", json=claims).raise_for_status()

    def approves(self, address, sub):
        """Returns the address that the browser is sent back to."""
        answer = requests.post(address, {"sub": sub}, allow_redirects=False)
        assert answer.is_redirect, answer.text
        return answer.headers["Location"]

    def sign_in(self, client, sub, **claims):
        self.knows(sub, **claims)
        return client.get(self.approves(client.get(reverse("sso")).url, sub), follow=True)


@pytest.fixture(scope="module")
def openid_server():
    from oidc_provider_mock import run_server_in_thread  # Slow to import, and few runs need it.

    with pytest.MonkeyPatch.context() as patch, run_server_in_thread(free_port()) as server:
        patch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
        yield f"http://localhost:{server.server_port}"


@pytest.fixture
def provider(openid_server, settings):
    settings.OIDC_ISSUER, settings.OIDC_CLIENT_ID, settings.OIDC_CLIENT_SECRET = (
        openid_server,
        "desk",
        "secret",
    )
    settings.OIDC_GROUPS = {"officer": ["staff"], "supervisor": ["leads"], "admin": ["it"]}
    return Provider(openid_server)


def code_for(secret):
    return format_hotp_value(hotp_value(secret, int(time.time()) // 30))


def with_second_factor(user):
    """Returns its key and the recovery codes."""
    cache.clear()
    secret = generate_totp_secret()
    return secret, add_second_factor(user, secret, session_key=None)
