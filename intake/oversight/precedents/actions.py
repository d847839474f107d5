"""Write the index. It is derived and holds no decision, so writing it adds nothing to the audit trail."""

from collections import Counter
from collections.abc import Iterable
from uuid import uuid4

from django.db.models import QuerySet

from directive.in_force import in_force
from foia.audit.actions import writing
from foia.audit.models import Event
from intake.casework.cases.models import Case
from intake.oversight.precedents import keywords
from intake.oversight.precedents.entries import case_entries, prior_entry, with_decisions
from intake.oversight.precedents.gist import Gist
from intake.oversight.precedents.models import Backlog, Entry, Progress
from intake.oversight.precedents.recipe import recipe
from intake.triage.reading.meaning import Embedder
from intake.triage.repeats import vectors
from priors.models import Batch, Prior

# Small enough that an officer's own write never waits long.
EVENTS_AT_ONCE = 200
PRIORS_AT_ONCE = 500
VECTORS_AT_ONCE = 25


@writing()
def rebuild_case_entries(*cases: Case, priors: Iterable[Prior] = ()) -> None:
    """Forget all that the index holds of these cases and priors, and index them as they now stand.

    For erasure. It rewrites SQLite's whole full-text index, so pass many cases in one call.
    """
    progress = Progress.current()
    numbers = [case.number for case in cases]
    _replace(Entry.objects.filter(case__in=numbers), [], progress)
    _index_cases(Case.objects.filter(number__in=numbers), progress)
    _index_priors(list(priors), progress)
    keywords.purge_deleted_words()
    progress.edition = uuid4()
    progress.save()


@writing()
def follow_trail() -> None:
    """Index again whatever the next audit events are about. That is how changes are noticed."""
    progress = Progress.current()
    events = Event.objects.filter(number__gt=progress.event).values_list("number", "subject")
    named: dict[str, set[str]] = {"case": set(), "prior": set(), "batch": set()}
    for number, subject in events[:EVENTS_AT_ONCE]:
        kind, _, name = subject.partition(":")
        named.setdefault(kind, set()).add(name)
        progress.event = number
    _index_cases(Case.objects.filter(reference__in=named["case"]), progress)
    _index_priors(
        list(Prior.objects.filter(reference__in=named["prior"]).select_related("production")), progress
    )
    for batch in Batch.objects.filter(pk__in=filter(str.isdecimal, named["batch"]), published=True):
        Backlog.objects.update_or_create(batch=batch, defaults={"last_prior": 0})
    progress.save()


@writing()
def work_off_backlog() -> None:
    if backlog := Backlog.objects.first():
        progress = Progress.current()
        waiting = Prior.objects.filter(batch=backlog.batch_id, pk__gt=backlog.last_prior).order_by("pk")
        priors = list(waiting.select_related("production")[:PRIORS_AT_ONCE])
        _index_priors(priors, progress)
        progress.save()
        if len(priors) < PRIORS_AT_ONCE:
            backlog.delete()
        else:
            backlog.last_prior = priors[-1].pk
            backlog.save()


@writing()
def adopt_model(embedder: Embedder) -> None:
    """Vectors from different models cannot be compared, so those of any other are dropped."""
    progress = Progress.current()
    if not vectors.made_by(embedder, progress.model_sample):
        Entry.objects.filter(serial__isnull=False).update(serial=None, vector=None)
        progress.model_sample, progress.edition = vectors.sample_of(embedder), uuid4()
        progress.save()


@writing()
def adopt_recipe() -> None:
    """Follow the trail from its start again, which replaces each entry that now comes out differently."""
    progress = Progress.current()
    if progress.recipe != recipe():
        progress.recipe, progress.event = recipe(), 0
        progress.save()


def embed_newest(embedder: Embedder) -> None:
    """The model runs outside the transaction; an entry that was dropped meanwhile stays dropped."""
    waiting = Entry.objects.filter(serial=None).order_by("-pk").values_list("pk", "gist")[:VECTORS_AT_ONCE]
    made = {pk: vectors.packed(Gist(*gist).vector(embedder)) for pk, gist in waiting}
    with writing():
        progress = Progress.current()
        for pk, vector in made.items():
            progress.serial += 1
            Entry.objects.filter(pk=pk, serial=None).update(serial=progress.serial, vector=vector)
        progress.save()


def _index_cases(cases: QuerySet[Case], progress: Progress) -> None:
    cases = cases.filter(erasure=None)
    if found := list(with_decisions(cases.select_related("proposal__reading").order_by("number"))):
        policy = in_force().policy
        entries = (entry for case in found for entry in case_entries(case, policy))
        _replace(Entry.objects.filter(case__in=found), entries, progress)


def _index_priors(priors: list[Prior], progress: Progress) -> None:
    if priors:
        policy = in_force().policy
        _replace(
            Entry.objects.filter(prior__in=priors), (prior_entry(one, policy) for one in priors), progress
        )


def _replace(stored: QuerySet[Entry], wanted: Iterable[Entry], progress: Progress) -> None:
    """An entry that would come out the same is left alone, and keeps its vector."""
    old = {_content(entry): entry for entry in stored.defer("vector")}
    new = {_content(entry): entry for entry in wanted}
    dropped = [entry for content, entry in old.items() if content not in new]
    added = [entry for content, entry in new.items() if content not in old]
    Entry.objects.filter(pk__in=[entry.pk for entry in dropped]).delete()
    Entry.objects.bulk_create(added)
    changes = Counter(root for entry in added for root in entry.words.split())
    changes.subtract(root for entry in dropped for root in entry.words.split())
    keywords.count_words(changes)
    progress.written += len(added)
    progress.dropped += len(dropped)


def _content(entry: Entry) -> tuple[object, ...]:
    return (
        str(entry.source),
        entry.case_id,
        entry.prior_id,
        entry.day,
        entry.outcome,
        entry.words,
        entry.wording,
        *entry.gist,
    )
