import time
from functools import lru_cache

from foia import storage


def sweep() -> None:
    _once_in(minute=int(time.monotonic() // 60))


@lru_cache(maxsize=1)
def _once_in(minute: int) -> None:
    """Sweeps come every few seconds, and thousands of files may be waiting."""
    storage.remove_unclaimed()
