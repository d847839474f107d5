"""What a custodian does by a link. Every refusal here is shown to somebody outside the office."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from django.conf import settings

from directive import wording
from foia import storage
from foia.audit.actions import writing
from foia.refusal import RefusedError
from foia.storage import Stored
from intake.casework.custodians.models import (
    TO_ACCEPT,
    MessageKind,
    OrderFile,
    OrderLink,
    OrderState,
    SearchOrder,
)
from intake.casework.searches.file_names import safe_name

FINISHED = "The records office is no longer waiting for this search, so nothing more was taken."


@dataclass(frozen=True, kw_only=True)
class CustodianAnswer:
    name: str
    found: bool
    # What was searched.
    text: str
    cutoff: date
    narrowed_to: str = ""
    is_finished: bool | None = None
    pages: int | None = None
    hours: Decimal | None = None


@writing()
def add_files(link: OrderLink, files: Sequence[tuple[str, Stored]]) -> int:
    """Returns how many were new."""
    order = _open_order(link)
    held = {(one.name, Stored(one.checksum, one.size)) for one in order.files.all()}
    new = [one for one in dict.fromkeys((safe_name(name), one) for name, one in files) if one not in held]
    most_bytes, most_files = settings.MAX_UPLOAD_BYTES, settings.DATA_UPLOAD_MAX_NUMBER_FILES or 0
    if len(held) + len(new) > most_files or sum(one.size for _, one in (*held, *new)) > most_bytes:
        raise RefusedError(
            f"These files were not added: one search may hold {most_bytes >> 30} GB and "
            f"{most_files:,} files. Ask the records office how to send the rest."
        )
    if new:
        OrderFile.objects.bulk_create(
            (OrderFile(order=order, name=name, **one._asdict()) for name, one in new), 1000
        )
        summary = f"{order.custodian} uploaded {wording.counted(len(new), 'file')}"
        # With no new answer to announce them, files that come after one are news themselves.
        action = "case.custodian_added" if order.state in TO_ACCEPT else "case.custodian_uploaded"
        _audit(order, action, summary, checksums=[one.checksum for _, one in new])
    return len(new)


@writing()
def remove_file(link: OrderLink, pk: int) -> str:
    """Returns its name, or nothing if this order has no such file."""
    order = _open_order(link)
    file = order.files.filter(pk=pk).first()
    if file is None:
        return ""
    file.delete()
    storage.give_up(file.checksum)
    _audit(order, "case.custodian_removed", f"{order.custodian} took a file back", checksum=file.checksum)
    return file.name


@writing()
def answer(link: OrderLink, given: CustodianAnswer) -> None:
    """It takes the place of an earlier answer that has not been accepted."""
    order = _open_order(link)
    if not given.found and order.files.exists():
        raise RefusedError("You added files. Say that records were found, or remove the files.")
    if _add_message(order, MessageKind.ANSWER, OrderState.ANSWERED, **asdict(given)):
        summary = (
            f"{given.name} answered for {order.custodian}: "
            f"{'records found' if given.found else 'nothing found'}, to {wording.day(given.cutoff)}"
        )
        _audit(order, "case.custodian_answered", summary, reason=given.text, answer=asdict(given))


@writing()
def ask(link: OrderLink, name: str, question: str) -> None:
    order = _open_order(link)
    state = OrderState(order.state) if order.state in TO_ACCEPT else OrderState.QUESTION
    if _add_message(order, MessageKind.QUESTION, state, name=name, text=question):
        _audit(order, "case.custodian_asked", f"{name} of {order.custodian} has a question", reason=question)


@writing()
def say_not_ours(link: OrderLink, name: str, reason: str) -> None:
    order = _open_order(link)
    if _add_message(order, MessageKind.NOT_OURS, OrderState.NOT_OURS, name=name, text=reason):
        summary = f"{name} says that {order.custodian} does not hold these records"
        _audit(order, "case.custodian_declined", summary, reason=reason)


def _open_order(link: OrderLink) -> SearchOrder:
    """Read afresh, as an upload can take long enough for the link to be revoked."""
    fresh = OrderLink.objects.live().filter(pk=link.pk).first()
    if fresh is None:
        raise RefusedError("This link no longer works. Ask the office for a new one.")
    if not fresh.order.is_open:
        raise RefusedError(FINISHED)
    return fresh.order


def _add_message(order: SearchOrder, kind: MessageKind, state: OrderState, **fields: Any) -> bool:
    """False if it only repeats the last one, as a double click does."""
    last = order.messages.last()
    is_repeat = last and last.kind == kind and all(getattr(last, name) == fields[name] for name in fields)
    if is_repeat and order.state == state:
        return False
    order.messages.create(kind=kind, **fields)
    order.update(state=state)
    return True


def _audit(order: SearchOrder, action: str, summary: str, **after: Any) -> None:
    order.case.audit(action, summary, actor=None, after=after | {"search": order.search_id})
