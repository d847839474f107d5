"""Load an office folder into an empty desk, wholly or not at all."""

from collections.abc import Callable
from pathlib import Path

from pydantic import BaseModel, ConfigDict, TypeAdapter

from directive import actions as directive
from directive.decoding import decode
from directive.folder import OfficeFolder, PriorEntry, Words, read_json
from directive.validation import InputError, IsoDate, parse
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.cases.actions.opening import Particulars, open_case
from priors import actions as priors

CHUNK = 1000


class RequestEntry(BaseModel):
    """One entry of requests.json. Its text is in corpus/<id>.txt."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str
    received: IsoDate
    requester: Words = ""
    requester_org: Words = ""
    fee_waiver: bool | None = None


@writing()
def load_office(folder: OfficeFolder, advance: Callable[[int], None] = lambda priors: None) -> None:
    directive.adopt(folder.policy, folder.clause_text, folder.clock, actor=None)
    batch = priors.begin_batch("the office folder", actor=None)
    chunk: list[PriorEntry] = []
    for entries in _by_production(folder.priors):
        chunk += entries
        if len(chunk) >= CHUNK:
            advance(len(priors.add_to_batch(batch, chunk)))
            chunk = []
    advance(len(priors.add_to_batch(batch, chunk)))
    priors.publish_batch(batch, actor=None)
    _load_requests(folder.path)


def _by_production(entries: list[PriorEntry]) -> list[list[PriorEntry]]:
    groups: dict[str | int, list[PriorEntry]] = {}
    for position, entry in enumerate(entries):
        groups.setdefault(entry.production or position, []).append(entry)
    return list(groups.values())


def _load_requests(folder: Path) -> None:
    listing = folder / "requests.json"
    if not listing.is_file():
        return
    for entry in parse(TypeAdapter(list[RequestEntry]), read_json(listing), str(listing)):
        source = folder / "corpus" / f"{entry.id}.txt"
        if source.parent != folder / "corpus" or not source.is_file():
            raise InputError(f"{listing}: {entry.id}: its text is not in {folder / 'corpus'}")
        particulars = Particulars(
            received_on=entry.received,
            external_reference=entry.id,
            requester_name=entry.requester,
            requester_org=entry.requester_org,
            fee_waiver=bool(entry.fee_waiver),
        )
        try:
            open_case(decode(source.read_bytes()), particulars, actor=None)
        except (InputError, RefusedError) as error:
            raise InputError(f"{source}: {error}") from None
