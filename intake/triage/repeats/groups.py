"""Gather repeats into groups that each ask for one set of records."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

from intake.triage.repeats.ranking import MOST_LISTED

# Records asked for this often are commonly required to be published.
OFTEN = 3

Key = TypeVar("Key", bound=Hashable)


def often_asked(repeats: Iterable[tuple[Key, Sequence[Key]]]) -> list[list[Key]]:
    """From each request, oldest first, with the earlier ones that it repeats; the largest group first.

    A request joins a group only if it repeats half of the members that it could have listed. Otherwise a
    chain of overlaps would grow into a topic.
    """
    members: dict[Key, list[Key]] = {}
    first_of: dict[Key, Key] = {}
    for request, earlier in repeats:
        for first, count in Counter(first_of.get(one, one) for one in earlier).most_common():
            if 2 * count >= min(len(members.get(first, [first])), MOST_LISTED - 1):
                members.setdefault(first, [first]).append(request)
                first_of[request] = first
                break
    return sorted((group for group in members.values() if len(group) >= OFTEN), key=len, reverse=True)
