"""How one process knows that a worker is alive: a key in Redis or, embedded, a file's age."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from time import time
from typing import Any

from django.conf import settings
from redis import ConnectionPool, Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from foia.broker import redis_options

GOOD_FOR_SECONDS = 10
_KEY = "foia-worker-heartbeat"


@cache
def broker() -> Redis:
    patience: dict[str, Any] = {
        "socket_timeout": 2,
        "socket_connect_timeout": 2,
        "retry": Retry(NoBackoff(), 1),
    }
    return Redis(connection_pool=ConnectionPool(**patience | redis_options(settings.REDIS_URL)))


def beat() -> None:
    if settings.REDIS_URL:
        with suppress(RedisError):
            broker().set(_KEY, 1, ex=GOOD_FOR_SECONDS)
    else:
        _file().touch()


def is_beating() -> bool:
    try:
        if settings.REDIS_URL:
            return bool(broker().exists(_KEY))
        return time() - _file().stat().st_mtime < GOOD_FOR_SECONDS
    except (RedisError, OSError):
        return False


def _file() -> Path:
    return Path(settings.DATA_DIR, "worker-heartbeat")
