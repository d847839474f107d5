"""Find a changed or removed event."""

from collections.abc import Iterator

from foia.audit import head
from foia.audit.actions import ERASURE
from foia.audit.models import Detail, Event


def faults() -> Iterator[str]:
    kept = head.read()
    expected_number, previous_hash = 1, ""
    without_detail, erased = set(), set()
    for event in Event.objects.select_related("detail").iterator(chunk_size=2000):
        if event.number != expected_number:
            yield _missing(expected_number, event.number - 1)
        elif event.previous_hash != previous_hash:
            yield f"Event {event.number} does not follow from the event before it."
        if event.hash != event.compute_hash():
            yield f"Event {event.number} was changed."
        try:
            if event.detail.digest() != event.detail_digest:
                yield f"The details of event {event.number} were changed."
            elif event.action == ERASURE:
                erased.update(event.details["after"])
        except Detail.DoesNotExist:
            without_detail.add(event.number)
        expected_number, previous_hash = event.number + 1, event.hash
    for number in sorted(without_detail - erased):
        yield f"The details of event {number} were removed, and no erasure accounts for it."
    yield from _head_faults(kept, expected_number - 1)


def _head_faults(kept: head.Head | None, last_number: int) -> Iterator[str]:
    if kept is None:
        if last_number:
            yield (
                f"{head.path()} is missing or unreadable, so the newest events cannot be vouched for. "
                "Put back a copy of it or, if there is none, run `foia audit new-head`."
            )
    elif kept.number > last_number:
        yield _missing(last_number + 1, kept.number)
    elif not head.is_in_chain(kept):
        yield f"Event {kept.number} is not the one that {head.path()} recorded."


def _missing(first: int, last: int) -> str:
    return f"Event {first} is missing." if first == last else f"Events {first} to {last} are missing."
