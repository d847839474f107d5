"""Write the index. It is derived and holds no decision, so writing it adds nothing to the audit trail."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from uuid import uuid4

from django.db.models import Q, QuerySet

from directive.in_force import in_force
from foia.audit.actions import writing
from foia.audit.models import Event
from intake.casework.cases.models import Case
from intake.oversight.file_index.actions import drop_unreleasable_files
from intake.oversight.precedents import entries, keywords
from intake.oversight.precedents.embedding_input import EmbeddingInput
from intake.oversight.precedents.history import imported_rows
from intake.oversight.precedents.models import ORPHANED, Backlog, Entry, IndexState, Repeat
from intake.triage.reading.meaning import Embedder
from intake.triage.repeats import vectors
from priors.models import Prior

# Small enough that an officer's own write never waits long.
EVENTS_AT_ONCE = 200
BACKLOG_AT_ONCE = 100
VECTORS_AT_ONCE = 25
_COMPARED = ("source", "case_id", "prior_id", "row_id", "day", "outcome", "words", "wording")
_COMPARED_OF_REQUESTS = ("request_text", "request_terms", "requester", "email")


@writing()
def rebuild_case_entries(*cases: Case, priors: Iterable[Prior] = ()) -> None:
    """Forget all that the index holds of these cases and priors and of erased rows, and index what is left.

    For erasure. It rewrites SQLite's whole full-text index, so pass many in one call.
    """
    state = IndexState.current()
    _index_cases(Case.objects.filter(number__in=[case.number for case in cases]), state)
    _index_priors(list(priors), state)
    of_erased_rows = Entry.objects.filter(Q(row__is_erased=True) | Q(row__case__in=cases))
    _index_rows(list(of_erased_rows.values_list("row", flat=True)), state)
    _replace(Entry.objects.filter(ORPHANED), [], state)
    keywords.purge_deleted_words()
    drop_unreleasable_files()
    state.edition = uuid4()
    state.save()


@writing()
def follow_trail() -> None:
    """Index again whatever the next audit events are about. That is how changes are noticed."""
    state = IndexState.current()
    events = Event.objects.filter(number__gt=state.event).values_list("number", "subject")
    named: dict[str, set[str]] = defaultdict(set)
    for number, subject in events[:EVENTS_AT_ONCE]:
        kind, _, name = subject.partition(":")
        named[kind].add(name)
        state.event = number
    cases = Case.objects.filter(reference__in=named["case"])
    _index_cases(cases, state)
    # A row that has become a case is left to that.
    _index_rows(list(Entry.objects.filter(row__case__in=cases).values_list("row", flat=True)), state)
    _index_priors(
        list(Prior.objects.filter(reference__in=named["prior"]).select_related("production")), state
    )
    for kind in ("import", "batch"):
        for name in filter(str.isdecimal, named[kind]):
            Backlog.objects.update_or_create(subject=f"{kind}:{name}", defaults={"last_done": 0})
    state.save()


@writing()
def work_off_backlog() -> None:
    """Imports first: their rows stand for their priors, which then need no entry of their own."""
    if not (backlog := Backlog.objects.order_by("-subject").first()):
        return
    state, (kind, _, number) = IndexState.current(), backlog.subject.partition(":")
    if kind == "import":
        waiting = imported_rows().model.objects.filter(log_import=number, pk__gt=backlog.last_done)
        done = list(waiting.order_by("pk").values_list("pk", flat=True)[:BACKLOG_AT_ONCE])
        _index_rows(done, state)
        state.has_new_history |= bool(done)
    else:
        waiting = Prior.objects.filter(batch=number, pk__gt=backlog.last_done, log_row=None).order_by("pk")
        priors = list(waiting.select_related("production")[:BACKLOG_AT_ONCE])
        _index_priors(priors, state)
        done = [prior.pk for prior in priors]
    state.save()
    if len(done) < BACKLOG_AT_ONCE:
        backlog.delete()
    else:
        backlog.last_done = done[-1]
        backlog.save()


@writing()
def drop_orphans() -> None:
    state = IndexState.current()
    some = list(Entry.objects.filter(ORPHANED).values_list("pk", flat=True)[: 5 * BACKLOG_AT_ONCE])
    _replace(Entry.objects.filter(pk__in=some), [], state)
    state.save()


@writing()
def adopt_model(embedder: Embedder) -> None:
    """Vectors from different models cannot be compared, so those of any other are dropped."""
    state = IndexState.current()
    if not vectors.made_by(embedder, state.model_sample):
        Entry.objects.filter(serial__isnull=False).update(serial=None, vector=None, request_vector=None)
        state.model_sample, state.edition = vectors.sample_of(embedder), uuid4()
        state.save()


@writing()
def adopt_code_version() -> None:
    """Follow the trail from its start again, which replaces each entry that now comes out differently."""
    state = IndexState.current()
    if state.code_version != entries.code_version():
        state.code_version, state.event = entries.code_version(), 0
        state.save()


def embed_newest(embedder: Embedder) -> None:
    """The model runs outside the transaction; an entry that was dropped meanwhile stays dropped."""
    waiting = Entry.objects.filter(serial=None).order_by("-pk").values_list("pk", "embedded", "request_text")
    made = {
        pk: {
            "vector": vectors.packed(EmbeddingInput(*embedded).vector(embedder)),
            "request_vector": vectors.of_request(text, embedder) if text else None,
        }
        for pk, embedded, text in waiting[:VECTORS_AT_ONCE]
    }
    with writing():
        state = IndexState.current()
        for pk, both in made.items():
            state.serial += 1
            Entry.objects.filter(pk=pk, serial=None).update(serial=state.serial, is_compared=False, **both)
        state.save()


def _index_cases(cases: QuerySet[Case], state: IndexState) -> None:
    if numbers := list(cases.values_list("number", flat=True)):
        policy, kept = in_force().policy, Case.objects.filter(number__in=numbers, erasure=None)
        found = list(entries.with_decisions(kept.select_related("proposal__reading").order_by("number")))
        wanted = (entry for case in found for entry in entries.case_entries(case, policy))
        _replace(Entry.objects.filter(case__in=numbers), wanted, state)
        if erased := set(numbers).difference(case.number for case in found):
            Repeat.objects.filter(Q(case__in=erased) | Q(earlier_case__in=erased)).delete()


def _index_priors(priors: list[Prior], state: IndexState) -> None:
    if priors:
        policy = in_force().policy
        rows = dict(imported_rows().filter(prior__in=priors).values_list("prior", "pk"))
        alone = [prior for prior in priors if prior.pk not in rows]
        wanted = (entries.prior_entry(prior, policy) for prior in alone)
        _replace(Entry.objects.filter(prior__in=alone), wanted, state)
        _index_rows(list(rows.values()), state)


def _index_rows(ids: Sequence[int], state: IndexState) -> None:
    """A row that has left the history, or that one of these supersedes, leaves the index."""
    if not ids:
        return
    policy, every_row = in_force().policy, imported_rows().model.objects
    fingerprints = every_row.filter(pk__in=ids).exclude(fingerprint="").values("fingerprint")
    ids = list({*ids, *every_row.filter(fingerprint__in=fingerprints).values_list("pk", flat=True)})
    rows = list(imported_rows().filter(pk__in=ids).order_by("pk"))
    gone = set(ids).difference(row.pk for row in rows)
    left = Prior.objects.filter(log_row__in=gone).select_related("production")
    wanted = [entries.row_entry(row, policy) for row in rows]
    wanted += [entries.prior_entry(prior, policy) for prior in left]
    priors = [entry.prior_id for entry in wanted if entry.prior_id]
    _replace(Entry.objects.filter(Q(row__in=ids) | Q(prior__in=priors)), wanted, state)
    Repeat.objects.filter(Q(row__in=gone) | Q(earlier_row__in=gone)).delete()


def _replace(stored: QuerySet[Entry], wanted: Iterable[Entry], state: IndexState) -> None:
    """An entry that would come out the same is left alone, and keeps its vectors."""
    old = {_content(entry): entry for entry in stored.defer("vector", "request_vector")}
    new = {_content(entry): entry for entry in wanted}
    dropped = [entry for content, entry in old.items() if content not in new]
    added = [entry for content, entry in new.items() if content not in old]
    Entry.objects.filter(pk__in=[entry.pk for entry in dropped]).delete()
    Entry.objects.bulk_create(added)
    keywords.count_words(added, dropped)
    state.written += len(added)
    state.dropped += len(dropped)
    state.requests += sum(entry.is_request for entry in added) - sum(entry.is_request for entry in dropped)


def _content(entry: Entry) -> tuple[object, ...]:
    return (*(getattr(entry, field) for field in (*_COMPARED, *_COMPARED_OF_REQUESTS)), *entry.embedded)
