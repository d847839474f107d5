"""Write the library's index. It is derived, so writing it adds nothing to the audit trail."""

import re
from collections.abc import Iterable, Iterator
from uuid import uuid4

from django.db.models import F

from directive.in_force import in_force
from foia.audit.actions import writing
from intake.api.public.library.finder import index_terms, profile_of_publication
from intake.api.public.library.models import (
    LibraryIndex,
    Publication,
    PublicationTerm,
    PublishedFile,
    PublishedPage,
)
from intake.oversight.file_index.actions import pages_of
from intake.oversight.precedents.entries import code_version
from intake.triage.extraction.pages import PageText
from intake.triage.reading.meaning import load_embedder
from intake.triage.repeats import vectors
from intake.triage.repeats.terms import terms_in

# Several pages' worth, cut between words where there are any.
_STRETCH = re.compile(r".{1,10000}(?= |$)|.{10000}")


def follow_code_and_model() -> None:
    """Terms cut by other code, and another model's vectors, match nothing. So they are made again."""
    index, embedder = LibraryIndex.current(), load_embedder()
    if index.code_version != code_version():
        with writing():
            LibraryIndex.objects.update_or_create(defaults={"code_version": code_version()})
            Publication.objects.update(is_indexed=False)
            PublishedFile.objects.update(is_read=False)
    if embedder and not vectors.made_by(embedder, index.model_sample):
        with writing():
            LibraryIndex.objects.update(model_sample=vectors.sample_of(embedder), edition=uuid4())
            Publication.objects.update(is_indexed=False, serial=None, vector=None)


def index_words(publication: Publication) -> None:
    """The model runs outside the transaction; if the words changed meanwhile, they are left for next time."""
    follow_code_and_model()
    embedder = load_embedder()
    vector = vectors.of_request(publication.compared_text, embedder) if embedder else None
    terms = index_terms(profile_of_publication(publication, in_force().policy))
    with writing():
        waiting = Publication.objects.filter(pk=publication.pk, updated_at=publication.updated_at)
        serial = LibraryIndex.current().serial + 1
        if waiting.update(is_indexed=True, vector=vector, serial=serial if vector else None):
            replaced = int(publication.serial is not None)
            LibraryIndex.objects.update(serial=serial, dropped=F("dropped") + replaced)
            publication.terms.all().delete()
            PublicationTerm.objects.bulk_create(
                PublicationTerm(term=term, publication=publication) for term in terms
            )


def read_file(file: PublishedFile) -> None:
    """One that cannot be read is still found by its name."""
    pages = [
        PublishedPage(file=file, number=number, text=text, words=" ".join(terms_in(file.name, text)))
        for number, text in list(_stretches(pages_of(file.name, file.checksum))) or [PageText(None, "")]
    ]
    with writing():
        if PublishedFile.objects.filter(pk=file.pk, name=file.name, is_read=False).update(is_read=True):
            file.pages.all().delete()
            PublishedPage.objects.bulk_create(pages, 200)


def _stretches(pages: Iterable[PageText]) -> Iterator[PageText]:
    for number, text in pages:
        for stretch in _STRETCH.findall(" ".join(text.replace("\0", " ").split())):
            yield PageText(number, stretch.strip())
