"""Load an office folder into an empty desk, wholly or not at all."""

from collections.abc import Callable
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from directive import actions as directive
from directive.folder import OfficeFolder
from directive.priors_json import PriorEntry, Words
from directive.text_files import read_json, read_text
from directive.validation import InputError, IsoDate, parse
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.casework.cases.actions.opening import Particulars, open_case
from intake.casework.exemptions.folder import load_exemptions
from intake.casework.letters.folder import load_stationery
from intake.triage.extraction.plain import tidy
from intake.triage.submission import check_text
from priors import actions as priors

CHUNK = 1000


class RequestEntry(BaseModel):
    """One entry of requests.json. Its text is in corpus/<id>.txt."""

    model_config = ConfigDict(str_strip_whitespace=True, coerce_numbers_to_str=True)

    id: str = Field(min_length=1, max_length=200)
    received: IsoDate
    requester: Words = ""
    requester_org: Words = ""
    fee_waiver: bool | None = None


_REQUEST = TypeAdapter(RequestEntry)


@writing()
def load_office(folder: OfficeFolder, advance: Callable[[int], None] = lambda steps: None) -> None:
    """`advance` is told of each prior and request loaded."""
    requests = read_requests(folder.path)
    directive.adopt(folder.policy, folder.clause_text, folder.clock, actor=None)
    load_stationery(folder.path)
    load_exemptions(folder.path)
    batch = priors.begin_batch("the office folder", actor=None)
    chunk: list[PriorEntry] = []
    for entries in _by_production(folder.priors):
        chunk += entries
        if len(chunk) >= CHUNK:
            advance(len(priors.add_to_batch(batch, chunk)))
            chunk = []
    advance(len(priors.add_to_batch(batch, chunk)))
    priors.publish_batch(batch, actor=None)
    for request, text in requests:
        _open(request, text, folder.path)
        advance(1)


def _by_production(entries: list[PriorEntry]) -> list[list[PriorEntry]]:
    groups: dict[str | int, list[PriorEntry]] = {}
    for position, entry in enumerate(entries):
        groups.setdefault(entry.production or position, []).append(entry)
    return list(groups.values())


def read_requests(folder: Path) -> list[tuple[RequestEntry, str]]:
    """Each entry of requests.json, if there is one, with its text."""
    listing, corpus = folder / "requests.json", folder / "corpus"
    if not listing.is_file():
        return []
    data = read_json(listing)
    if not isinstance(data, list):
        raise InputError(f"{listing}: expected a list of requests")
    found: dict[str, tuple[RequestEntry, str]] = {}
    for number, raw in enumerate(data, 1):
        entry = parse(_REQUEST, raw, f"{listing}: request {number}")
        where, source = f"{listing}: request {number} ({entry.id})", corpus / f"{entry.id}.txt"
        if entry.id in found:
            raise InputError(f"{where}: id: an earlier request has the same one")
        if source.parent != corpus or not source.is_file():
            raise InputError(f"{where}: its text is not in {source}")
        text = read_text(source)
        try:
            found[entry.id] = entry, check_text(tidy(text))
        except InputError as error:
            raise InputError(f"{source}: {error}") from None
    return list(found.values())


def _open(entry: RequestEntry, text: str, folder: Path) -> None:
    particulars = Particulars(
        received_on=entry.received,
        external_reference=entry.id,
        requester_name=entry.requester,
        requester_org=entry.requester_org,
        fee_waiver=bool(entry.fee_waiver),
    )
    try:
        open_case(text, particulars, actor=None)
    except RefusedError as error:
        raise InputError(f"{folder / 'requests.json'}: {entry.id}: {error}") from None
