"""Take what a custodian sent into the case."""

from collections.abc import Sequence

from foia.accounts.models import User
from foia.audit.actions import writing
from foia.refusal import RefusedError
from foia.storage import Stored
from intake.casework.custodians.models import TO_ACCEPT, OrderState, SearchOrder
from intake.casework.searches.actions.files import add_files
from intake.casework.searches.actions.results import SearchResult, record_result
from intake.casework.searches.models import OWN, CaseFile, FileStatus

CHANGED = (
    "Nothing was recorded, as the answer, its files or the search changed while this page was open. "
    "Check it as it now stands."
)


def version_to_accept(order: SearchOrder) -> str:
    return f"{order.search.token}:{order.version}"


@writing()
def accept_answer(
    order: SearchOrder,
    shown: str,
    result: SearchResult,
    *,
    status: FileStatus = FileStatus.UNREVIEWED,
    more_files: Sequence[tuple[str, Stored]] = (),
    actor: User,
) -> list[CaseFile]:
    """Records the result and adds the files, which it returns. `shown` is the `version_to_accept`."""
    order.refresh_from_db()
    order.search.refresh_from_db()
    if order.state not in TO_ACCEPT or not order.is_open:
        raise RefusedError("That answer is no longer waiting to be accepted.")
    if shown != version_to_accept(order):
        raise RefusedError(CHANGED)
    order.update(state=OrderState.ACCEPTED)
    order.case.audit("case.order_accepted", f"Accepted the answer of {order.custodian}", actor=actor)
    record_result(order.search, order.search.token, result, actor=actor)
    added = take_files(order, status=status, actor=actor)
    return added + add_files(order.case, more_files, (status, order.search), actor=actor)


@writing()
def take_files(
    order: SearchOrder, *, status: FileStatus = FileStatus.UNREVIEWED, actor: User
) -> list[CaseFile]:
    """Also for files that no accepted answer brought in, as when the result was recorded by hand."""
    order.search.refresh_from_db()
    files = [(one.name, Stored(one.checksum, one.size)) for one in order.files.all()]
    source = order.search if order.search.state in OWN else None
    added = add_files(order.case, files, (status, source), actor=actor)
    order.files.all().delete()
    return added
