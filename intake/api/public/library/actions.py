"""Publish a production, take it down, answer a case with it, and approve a line of the public log."""

from dataclasses import asdict
from typing import Any

from django.utils import timezone

from directive import wording
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import record, writing
from foia.refusal import RefusedError
from intake.api.public.library import indexing, naming, visibility
from intake.api.public.library.models import LogSummary, Publication, PublishedFile
from intake.api.public.library.preview import PublicationPreview, PublicWords, is_narrower_than_it_seems
from intake.casework.cases.models import Case
from intake.casework.cases.moves import Move, require_move
from intake.casework.features.models import Feature
from intake.casework.searches import gate
from intake.casework.searches.actions.closing import close_without_search
from intake.casework.searches.models import Channel, Closing, ClosingKind
from priors.models import Production


def publish(production: Production, words: PublicWords, digest: str, *, actor: User) -> Publication:
    """Also to change a publication, or to put one back. `digest` is that of the preview that was seen."""
    require(actor, Role.SUPERVISOR)
    gate.prepare(PublicationPreview(production, words).files)
    publication = _publish(production, words, digest, actor)
    indexing.index_words(publication)
    return publication


@writing()
def _publish(production: Production, words: PublicWords, digest: str, actor: User) -> Publication:
    preview = PublicationPreview(production, words)
    if preview.bars:
        raise RefusedError(f"It cannot be published: {'; '.join(preview.bars)}.")
    if not (words.title.strip() and words.description.strip()):
        raise RefusedError("Give it a title and a description.")
    if not words.leaves_out.strip() and is_narrower_than_it_seems(preview.production):
        raise RefusedError("Its search was limited, so say what it leaves out.")
    if preview.earlier and preview.changes_nothing and visibility.on_show([preview.earlier.pk]):
        return preview.earlier
    if digest != preview.digest:
        raise RefusedError("Nothing was published, as that was not what the preview showed. Check it again.")
    gate.let_out(preview.files, Channel.PUBLICATION, case=None, actor=actor)
    now = timezone.now()
    values = asdict(words) | {"author": actor, "updated_at": now, "is_taken_down": False, "is_indexed": False}
    publication, _ = Publication.objects.update_or_create(
        production=production, defaults=values, create_defaults=values | {"published_at": now}
    )
    _list_files(publication, preview.files)
    before = asdict(PublicWords.of(preview.earlier)) if preview.earlier else None
    after = asdict(words) | {"files": {file.name: file.checksum for file in preview.files}}
    summary = f"Published {wording.counted(len(preview.files), 'file')} in the library as “{words.title}”"
    _audit(publication, "published", summary, actor, before=before, after=after)
    return publication


@writing()
def take_down(publication: Publication, reason: str, *, actor: User) -> None:
    """Any officer may, as any may recall. Only a supervisor puts it back."""
    require(actor, Role.OFFICER)
    if not reason.strip():
        raise RefusedError("Give the reason.")
    if not Publication.objects.filter(pk=publication.pk, is_taken_down=False).update(is_taken_down=True):
        raise RefusedError("It has already been taken down.")
    _audit(
        publication,
        "unpublished",
        f"Took “{publication}” out of the library",
        actor,
        after={"reason": reason},
    )


@writing()
def answer_with_address(case: Case, publication: Publication, address: str, *, actor: User) -> Closing:
    """The letter says what the records cover and leave out, as the library does."""
    if not (Feature.PUBLIC_LIBRARY.is_on and (shown := visibility.on_show([publication.pk]))):
        raise RefusedError(f"“{publication}” is no longer in the library, so {case} stays open.")
    (publication,) = shown
    explanation = " ".join(
        [
            f"They are published as “{publication}”.",
            *([f"They cover {publication.covers}."] if publication.covers else []),
            *([f"Left out: {publication.leaves_out}"] if publication.leaves_out else []),
        ]
    )
    kind = ClosingKind.ALREADY_PUBLIC
    return close_without_search(case, kind, address=address, explanation=explanation, actor=actor)


@writing()
def approve_summary(case: Case, text: str, *, actor: User) -> None:
    """With no text, the log goes back to showing none."""
    require_move(case, Move.SUMMARISE, actor)
    text = " ".join(text.split())
    if named := naming.requesters_named(text, [case]):
        raise RefusedError(f"The public log never names a requester. Leave out “{named[0]}”.")
    before = LogSummary.objects.filter(case=case).values_list("text", flat=True).first() or ""
    if text == before:
        return
    if text:
        LogSummary.objects.update_or_create(case=case, defaults={"text": text, "approved_by": actor})
    else:
        LogSummary.objects.filter(case=case).delete()
    summary = f"Approved for the public log: “{text}”" if text else "Took its summary out of the public log"
    case.audit("case.summarised", summary, actor=actor, before=before, after=text)


def _list_files(publication: Publication, files: list[PublishedFile]) -> None:
    """One that stays keeps its address."""
    new = {(file.source_id, file.name): file for file in files}
    for listed in publication.files.all():
        if new.pop((listed.source_id, listed.name), None) is None:
            listed.delete()
    for file in new.values():
        file.publication = publication
    PublishedFile.objects.bulk_create(new.values(), 500)


def _audit(publication: Publication, action: str, summary: str, actor: User, **details: Any) -> None:
    production = publication.production
    for prior in production.priors.all():
        record(f"prior.{action}", prior.audit_subject, summary, actor=actor, **details)
    for case in Case.objects.filter(pk__in=production.origins.values("closing__case"), erasure=None):
        case.audit(f"case.{action}", summary, actor=actor, **details)
