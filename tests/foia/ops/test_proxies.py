from http.client import HTTPConnection

import pytest

from directive.validation import InputError
from foia.ops.proxies import behind_proxies
from tests.support.services import is_listening, wait_until


def seen_from(peer, trusted):
    def application(environ, _):
        return environ["wsgi.url_scheme"], environ["REMOTE_ADDR"], "HTTP_X_FORWARDED_HOST" in environ

    forwarded = {"FOR": "192.0.2.7", "PROTO": "https", "HOST": "elsewhere"}
    environ = {f"HTTP_X_FORWARDED_{name}": value for name, value in forwarded.items()}
    environ |= {"REMOTE_ADDR": peer, "wsgi.url_scheme": "http"}
    return behind_proxies(application, trusted)(environ, None)


@pytest.mark.parametrize(
    ("trusted", "peer", "believed"),
    [
        ("10.0.0.5", "10.0.0.5", True),
        ("10.0.0.5", "10.0.0.6", False),
        ("10.0.0.0/24", "10.0.0.6", True),
        ("10.0.0.0/24", "10.0.1.6", False),
        ("10.0.0.0/24, fd00::/8", "fd00::1", True),
        ("*", "10.9.9.9", True),
        ("", "127.0.0.1", False),
    ],
)
def test_only_a_listed_proxy_is_believed(trusted, peer, believed):
    assert seen_from(peer, trusted) == (("https", "192.0.2.7", False) if believed else ("http", peer, False))


@pytest.mark.parametrize("trusted", ["proxy.example.gov", "10.0.0.0/33"])
def test_what_could_never_match_is_refused(trusted):
    with pytest.raises(InputError, match="FOIA_TRUSTED_PROXY must list addresses"):
        seen_from("10.0.0.5", trusted)


def test_behind_a_proxy_in_a_trusted_network_redirects_do_not_loop(installation):
    installation.environment |= {"FOIA_URL": "https://localhost", "FOIA_TRUSTED_PROXY": "127.0.0.0/8"}
    installation.run("migrate")
    installation.start("serve", "--port", installation.port)
    wait_until(lambda: is_listening(installation.port), "the server")

    def status(**headers):
        connection = HTTPConnection("127.0.0.1", installation.port)
        connection.request("GET", "/static/desk.css", headers=headers)
        with connection.getresponse() as response:
            connection.close()
            return response.status

    assert (status(), status(**{"X-Forwarded-Proto": "https"})) == (301, 200)
