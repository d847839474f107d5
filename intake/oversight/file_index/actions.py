"""Write the index of files. It is derived, so writing it adds nothing to the audit trail."""

import logging
from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Exists, OuterRef, QuerySet

from directive.validation import InputError
from foia import storage
from foia.audit.actions import writing
from foia.audit.models import Event
from intake.casework.searches.models import CaseFile, ProductionFile
from intake.oversight.file_index.finding import on_cases, on_productions
from intake.oversight.file_index.models import FileIdentifier, IndexedFile, TrailPosition
from intake.triage.extraction.pages import PageText, pages_safely
from intake.triage.reading.cleaning import clean
from intake.triage.repeats.terms import LONGEST_TERM, codes_in, is_identifier

log = logging.getLogger(__name__)

EVENTS_AT_ONCE = 200
MOST_IDENTIFIERS = 50_000
_MOST_PAGES_NAMED = 3


@writing()
def follow_trail() -> None:
    """Queue or drop the files of whatever the next audit events are about."""
    position, named = TrailPosition.current(), defaultdict[str, set[str]](set)
    events = Event.objects.filter(number__gt=position).values_list("number", "subject")
    for number, subject in events[:EVENTS_AT_ONCE]:
        kind, _, name = subject.partition(":")
        named[kind].add(name)
        position = number
    of_cases = CaseFile.objects.filter(case__reference__in=named["case"])
    of_priors = ProductionFile.objects.filter(production__priors__reference__in=named["prior"])
    for files in (of_cases, of_priors):
        checksums = files.order_by().values("checksum")
        for releasable in (on_cases(), on_productions()):
            wanted = set(releasable.filter(checksum__in=checksums).values_list("checksum", flat=True))
            IndexedFile.objects.bulk_create(map(IndexedFile, wanted), ignore_conflicts=True)
        _unreleasable().filter(checksum__in=checksums).delete()
    TrailPosition.objects.update_or_create(defaults={"event": position})


@writing()
def drop_unreleasable_files() -> None:
    """For erasure, which leaves no row to say which files a case had."""
    _unreleasable().delete()


def read_file(checksum: str) -> None:
    """It is read outside the transaction; a file that was dropped meanwhile stays dropped."""
    held = on_productions().filter(checksum=checksum).first() or on_cases().filter(checksum=checksum).first()
    identifiers = _identifiers(checksum, pages_of(held.name, checksum) if held else [])
    with writing():
        if IndexedFile.objects.filter(checksum=checksum, is_read=False).update(is_read=True):
            FileIdentifier.objects.bulk_create(identifiers, batch_size=2000)


def pages_of(name: str, checksum: str) -> list[PageText]:
    """For an index. A file that cannot be read has none, and is named in the log."""
    try:
        return pages_safely(name, storage.path_of(checksum))
    except InputError as error:
        log.warning("The stored file %s was not indexed: %s", checksum, error)
        return []


def _identifiers(checksum: str, pages: Iterable[PageText]) -> list[FileIdentifier]:
    found: dict[str, FileIdentifier] = {}
    for number, text in pages:
        text = clean(text).text
        for term, start, end in codes_in(text):
            written = text[start:end][:LONGEST_TERM]
            if is_identifier(term) and written not in found and len(found) < MOST_IDENTIFIERS:
                found[written] = FileIdentifier(file_id=checksum, term=term, written=written, pages=[])
            if (one := found.get(written)) and number and number not in one.pages:
                one.pages = [*one.pages, number][:_MOST_PAGES_NAMED]
    return list(found.values())


def _unreleasable() -> QuerySet[IndexedFile]:
    held = (Exists(files.filter(checksum=OuterRef("pk"))) for files in (on_cases(), on_productions()))
    return IndexedFile.objects.filter(*(~one for one in held))
