"""How a `chores.sweep`, which is called every few seconds, paces its work."""

from collections.abc import Callable
from functools import lru_cache, wraps
from time import monotonic

_SPELL_SECONDS = 1


def once_a_minute(work: Callable[[], None]) -> Callable[[], None]:
    """In each process. Work that raises is tried again at the next call."""

    @lru_cache(maxsize=1)
    def run_in(minute: int) -> None:
        work()

    @wraps(work)
    def paced() -> None:
        run_in(minute=int(monotonic() // 60))

    return paced


def work_for_a_spell(step: Callable[[], bool]) -> None:
    """Call `step` while it finds work, then leave the processor and the database to others."""
    until = monotonic() + _SPELL_SECONDS
    while step() and monotonic() < until:
        pass
