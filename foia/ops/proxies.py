"""Only the proxies that FOIA_TRUSTED_PROXY names are believed about a visitor's address and scheme."""

from collections.abc import Iterable
from ipaddress import ip_address, ip_network
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from waitress.proxy_headers import proxy_headers_middleware

from directive.validation import InputError

_HEADERS = {"x-forwarded-for", "x-forwarded-proto"}


def behind_proxies(application: WSGIApplication, trusted: str) -> WSGIApplication:
    """Waitress itself can trust only one exact address."""
    try:
        entries = trusted.replace("*", "0.0.0.0/0 ::/0").replace(",", " ").split()
        networks = [ip_network(entry, strict=False) for entry in entries]
    except ValueError:
        raise InputError(
            f"FOIA_TRUSTED_PROXY must list addresses or networks, such as 10.0.0.0/24, not {trusted!r}"
        ) from None
    believing = proxy_headers_middleware(application, "*", trusted_proxy_headers=_HEADERS)
    ignoring = proxy_headers_middleware(application)

    def respond(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        peer = ip_address(environ["REMOTE_ADDR"])
        chosen: WSGIApplication = believing if any(peer in one for one in networks) else ignoring
        return chosen(environ, start_response)

    return respond
