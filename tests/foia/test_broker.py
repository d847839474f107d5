"""REDIS_URL, as Celery and the health check each come to use it."""

import subprocess
import sys

import pytest
import trustme
from django.core.exceptions import ImproperlyConfigured
from kombu import Connection
from kombu.exceptions import OperationalError
from redis import ConnectionPool, Redis, RedisError

from foia.broker import celery_options, redis_options
from tests.support.services import running_redis


@pytest.fixture(scope="module")
def secure(tmp_path_factory):
    """The port of a Redis with a certificate for 127.0.0.1, and the file of the authority that signed it."""
    folder, authority = tmp_path_factory.mktemp("tls"), trustme.CA()
    authority.cert_pem.write_to_path(folder / "authority.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")
    with running_redis(folder / "server.pem") as server:
        yield server.port, folder / "authority.pem"


def health_check_connects(url):
    try:
        return Redis(connection_pool=ConnectionPool(**redis_options(url))).ping()
    except RedisError:
        return False


def celery_connects(url):
    options = celery_options(url)
    with Connection(options["broker_url"], ssl=options["broker_use_ssl"]) as connection:
        try:
            return connection.ensure_connection(max_retries=0).connected
        except OperationalError:
            return False


@pytest.mark.parametrize(
    ("host", "query", "connects"),
    [
        ("127.0.0.1", "", False),
        ("127.0.0.1", "?ssl_ca_certs={}", True),
        ("127.0.0.1", "?ssl_ca_certs={}&ssl_cert_reqs=CERT_REQUIRED", True),
        ("localhost", "?ssl_ca_certs={}", False),
        ("localhost", "?ssl_cert_reqs=none", True),
    ],
)
def test_both_verify_the_certificate_and_its_name_unless_told_not_to(secure, host, query, connects):
    port, authority = secure
    url = f"rediss://{host}:{port}/0{query.format(authority)}"
    assert (health_check_connects(url), celery_connects(url)) == (connects, connects)


def test_celery_is_given_the_same_user_password_and_database():
    read = Connection(celery_options("redis://desk:p%40ss%2F@[::1]:7000?db=3")["broker_url"])
    assert (read.userid, read.password, read.hostname, read.port, read.virtual_host) == (
        "desk",
        "p@ss/",
        "::1",
        7000,
        "3",
    )


@pytest.mark.parametrize(
    "url", ["amqp://:secret@h", "redis://h?ssl_ca_certs=x", "rediss://h?ssl_cert_reqs=no"]
)
def test_a_bad_url_is_refused_and_not_repeated(url):
    with pytest.raises(ImproperlyConfigured, match="REDIS_URL") as caught:
        redis_options(url)
    assert "secret" not in str(caught.value)


def test_the_desk_wakes_workers_over_tls_whatever_celerys_own_variables_say(secure, installation):
    port, authority = secure
    url = f"rediss://127.0.0.1:{port}/2?ssl_ca_certs={authority}"
    program = (
        "from foia.cli.site import start_site; start_site();"
        "from foia.celery import app; from foia.ops import heartbeat;"
        "app.send_task('foia.read_case', [1]); print(heartbeat.broker().llen('celery'))"
    )
    environment = installation.environment | {"REDIS_URL": url, "CELERY_BROKER_URL": "memory://"}
    assert subprocess.check_output([sys.executable, "-c", program], env=environment, text=True) == "1\n"
