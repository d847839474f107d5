"""The one reading of REDIS_URL, for Celery and for the health check."""

from typing import Any
from urllib.parse import quote

from django.core.exceptions import ImproperlyConfigured
from redis.connection import SSLConnection, parse_url


def redis_options(url: str) -> dict[str, Any]:
    """For a `redis.ConnectionPool`. A certificate and its host name are verified unless the URL says not."""
    try:
        options: dict[str, Any] = parse_url(url)  # type: ignore[no-untyped-call]
    except ValueError:
        raise ImproperlyConfigured(
            "REDIS_URL must look like redis://HOST:PORT/0, or rediss:// for TLS"
        ) from None
    if options.get("connection_class") is SSLConnection:
        # Celery's manual spells these CERT_REQUIRED and CERT_NONE.
        required = options.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
        if required not in ("required", "optional", "none"):
            raise ImproperlyConfigured("REDIS_URL: ssl_cert_reqs must be required, optional or none")
        return {"ssl_check_hostname": required != "none"} | options | {"ssl_cert_reqs": required}
    if any(name.startswith("ssl_") for name in options):
        raise ImproperlyConfigured("REDIS_URL has options for TLS, so it must start with rediss://")
    return options


def celery_options(url: str) -> dict[str, Any]:
    """Celery would read the URL in its own way, and verify nothing."""
    options = redis_options(url)
    user, password = (quote(options.get(name, ""), safe="") for name in ("username", "password"))
    who, host = f"{user}:{password}@" if user or password else "", options.get("host", "localhost")
    if "path" in options:
        return {"broker_url": f"redis+socket://{who}{options['path']}?virtual_host={options.get('db', 0)}"}
    place = f"{f'[{host}]' if ':' in host else host}:{options.get('port', 6379)}"
    return {
        "broker_url": f"redis://{who}{place}/{options.get('db', 0)}",
        "broker_use_ssl": {name: value for name, value in options.items() if name.startswith("ssl_")},
    }
