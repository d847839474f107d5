"""Changes to the prior log. Each keeps the coverage index, the versions and the trail in step."""

from collections.abc import Sequence
from typing import Any

from django.db.models import PROTECT, F, ManyToOneRel, ProtectedError

from directive.engine.names import Name, names
from directive.engine.reuse import RESTRICTIONS
from directive.engine.scope import Cells
from directive.in_force import in_force
from directive.priors_json import PRODUCTION_FIELDS, PriorEntry, prior_faults
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import record, writing
from foia.refusal import RefusedError
from priors import coverage, subjects
from priors.changes import note_change
from priors.models import BOX_FIELDS, Batch, Coverage, Prior, Production, Subject, name_digest


@writing()
def add_production(
    entries: Sequence[PriorEntry], *, actor: User | None, role: Role = Role.ADMIN
) -> list[Prior]:
    """One production, with a prior for each entry. `role` is who may, in the workflow that calls this."""
    require(actor, role)
    priors = _insert([entry.model_copy(update={"production": "one"}) for entry in entries], None)
    for prior in priors:
        record("prior.added", prior.audit_subject, f"Added {prior}", actor=actor, after=prior.snapshot())
    note_change(prior.cells for prior in priors)
    return priors


@writing()
def begin_batch(source: str, *, actor: User | None) -> Batch:
    require(actor, Role.ADMIN)
    return Batch.objects.create(source=source[:300])


@writing()
def add_to_batch(batch: Batch, entries: Sequence[PriorEntry]) -> list[Prior]:
    """Entries that name the same production share one, and must come in the same call."""
    return _insert(entries, batch)


@writing()
def publish_batch(batch: Batch, *, actor: User | None) -> None:
    require(actor, Role.ADMIN)
    batch.published = True
    batch.save(update_fields=["published"])
    references = list(batch.priors.order_by("pk").values_list("reference", flat=True))
    summary = f"Added {len(references):,} priors from {batch.source}"
    record("priors.loaded", f"batch:{batch.pk}", summary, actor=actor, after=references)
    note_change()


@writing()
def unpublish_batch(batch: Batch, *, actor: User | None) -> None:
    """Hide its priors again, all at once, so that they can be discarded."""
    require(actor, Role.ADMIN)
    for model, path in ((Prior, "batch"), (Production, "priors__batch")):
        for link in model._meta.get_fields(include_hidden=True):
            if (
                not isinstance(link, ManyToOneRel)
                or link.on_delete is not PROTECT
                or link.field.model is Prior
            ):
                continue
            if link.field.model._base_manager.filter(**{f"{link.field.name}__{path}": batch}).exists():
                raise RefusedError(f"The priors from {batch} must stay: a file or a case rests on one.")
    batch.published = False
    batch.save(update_fields=["published"])
    record("priors.unloaded", f"batch:{batch.pk}", f"Removed the priors from {batch.source}", actor=actor)
    note_change()


@writing()
def discard_from_batch(batch: Batch, most: int) -> int:
    """Delete some of an unpublished batch's priors, and say how many. The batch goes once it is empty."""
    if Batch.objects.filter(pk=batch.pk, published=True).exists():
        raise RefusedError(f"The priors from {batch} are in use, so they cannot be discarded.")
    hidden = Prior.with_unpublished.filter(batch=batch)
    productions = list(hidden.values_list("production_id", flat=True)[:most])
    named = list(Subject.objects.filter(priors__production__in=productions).values_list("pk", flat=True))
    Prior.with_unpublished.filter(production__in=productions).delete()
    _drop_unused_subjects(named)
    Production.objects.filter(pk__in=productions).delete()
    if not productions:
        Batch.objects.filter(pk=batch.pk).delete()
    return len(productions)


@writing()
def change_prior(prior: Prior, entry: PriorEntry, *, actor: User | None, role: Role = Role.ADMIN) -> Prior:
    """The production's fields change for every prior that shares it."""
    require(actor, role)
    _check([entry])
    prior = Prior.objects.select_related("production").get(pk=prior.pk)
    before = prior.snapshot()
    for field in BOX_FIELDS:
        setattr(prior, field, getattr(entry, field))
    if prior.snapshot() != before:
        prior.save()
        _list_subjects_again(prior)
    values = {field: getattr(entry, field) for field in PRODUCTION_FIELDS}
    _change_production(prior.production, values, "Changed", actor, {prior.pk: before})
    return Prior.objects.get(pk=prior.pk)


@writing()
def restrict(production: Production, reason: str, *, actor: User | None) -> None:
    """Any officer may stop a production from being reused."""
    require(actor, Role.OFFICER)
    production.refresh_from_db()
    restricted = list(dict.fromkeys([*production.restricted, reason]))
    _change_production(production, {"restricted": restricted}, f"Restricted ({RESTRICTIONS[reason]}):", actor)


@writing()
def lift(production: Production, reason: str, *, actor: User | None, role: Role = Role.ADMIN) -> None:
    require(actor, role)
    production.refresh_from_db()
    restricted = [other for other in production.restricted if other != reason]
    _change_production(
        production, {"restricted": restricted}, f"No longer {reason.replace('_', ' ')}:", actor
    )


@writing()
def delete_prior(prior: Prior, *, actor: User | None) -> None:
    require(actor, Role.ADMIN)
    before, production = prior.snapshot(), prior.production
    named = list(prior.listed_subjects.values_list("pk", flat=True))
    try:
        prior.delete()
        _drop_unused_subjects(named)
        if not production.priors.exists():
            production.delete()
    except ProtectedError:
        raise RefusedError(f"{prior} cannot be deleted: a decision or a release rests on it.") from None
    record("prior.deleted", prior.audit_subject, f"Deleted {prior}", actor=actor, before=before)
    note_change([prior.cells])


def follow_matters(*, actor: User | None) -> None:
    """After a revision: a subject whose name is now a matter's joins it, and one whose name is not, parts."""
    policy = in_force().policy
    if subjects.parted(policy) or subjects.newly_joined(policy):
        with writing():
            for subject in subjects.parted(in_force().policy):
                _part(subject, actor)
            for subject in subjects.newly_joined(in_force().policy):
                _join(subject, actor)


def _join(subject: Subject, actor: User | None) -> None:
    policy = in_force().policy
    Subject.objects.filter(pk=subject.pk).update(
        matter=subjects.matters_by_name(policy)[Name.of(subject.name)]
    )
    for prior in subject.priors.select_related("production"):
        # An unverified prior is read again from its log, and gains the matter at the latest when verified.
        if "unverified" not in prior.production.restricted or "recalled" in prior.production.restricted:
            change_prior(
                prior, subjects.with_joined_matters(prior.entry(), policy), actor=actor, role=Role.OFFICER
            )


def _part(subject: Subject, actor: User | None) -> None:
    """Nothing shows whether a prior's search was of the matter too, so a person must look."""
    for prior in subject.priors.select_related("production"):
        if subject.matter in prior.matters:
            restrict(prior.production, "unverified", actor=actor)
    Subject.objects.filter(pk=subject.pk).update(matter="")


def reindex() -> None:
    """Mend the coverage index wherever it differs from the priors."""
    if wrong := [prior.pk for prior in coverage.wrongly_indexed()]:
        with writing():
            for pk in wrong:
                _index_again(Prior.objects.get(pk=pk))
            record("priors.reindexed", "log", f"Mended the index of {len(wrong):,} priors", actor=None)
            note_change()


def _index_again(prior: Prior) -> None:
    prior.coverage.all().delete()
    Coverage.objects.bulk_create(coverage.rows_for(prior))


def _list_subjects(priors: Sequence[Prior]) -> None:
    named = [(prior, name_digest(name), name) for prior in priors for name in names(prior.subjects)]
    if not named:
        return
    joined = subjects.matters_by_name(in_force().policy)
    rows = (Subject(digest, name.written, joined.get(name, "")) for _, digest, name in named)
    Subject.objects.bulk_create(rows, 1000, ignore_conflicts=True)
    link = Subject.priors.through
    link.objects.bulk_create((link(prior_id=prior.pk, subject_id=digest) for prior, digest, _ in named), 1000)


def _list_subjects_again(prior: Prior) -> None:
    earlier = list(prior.listed_subjects.values_list("pk", flat=True))
    prior.listed_subjects.clear()
    _list_subjects([prior])
    _drop_unused_subjects(earlier)


def _drop_unused_subjects(digests: Sequence[str]) -> None:
    """A name may be personal data, so it is kept only while something needs it."""
    Subject.objects.filter(pk__in=digests, priors=None).delete()


def _change_production(
    production: Production,
    values: dict[str, Any],
    verb: str,
    actor: User | None,
    earlier: dict[int, dict[str, Any]] | None = None,
) -> None:
    """Audit, and give a new version to, each of its priors that now differs from what it was."""
    # Each of these refers to this very `production`, so it sees the changes below.
    priors = list(production.priors.all())
    befores = {prior.pk: prior.snapshot() for prior in priors} | (earlier or {})
    for field, value in values.items():
        setattr(production, field, value)
    production.save()
    for prior in priors:
        before, after = befores[prior.pk], prior.snapshot()
        if before != after:
            _index_again(prior)
            Prior.objects.filter(pk=prior.pk).update(version=F("version") + 1)
            record(
                "prior.changed",
                prior.audit_subject,
                f"{verb} {prior}",
                actor=actor,
                before=before,
                after=after,
            )
            note_change(map(Cells.from_json, (before, after)))


def _insert(entries: Sequence[PriorEntry], batch: Batch | None) -> list[Prior]:
    _check(entries)
    if taken := Prior.with_unpublished.called(entry.id for entry in entries).first():
        raise RefusedError(f"The log already has a prior called {taken}.")
    productions: dict[str | int, Production] = {}
    priors, policy = [], in_force().policy
    for position, given in enumerate(entries):
        entry = subjects.with_joined_matters(given, policy)
        values = {field: getattr(entry, field) for field in PRODUCTION_FIELDS}
        production = productions.setdefault(entry.production or position, Production(**values))
        if any(getattr(production, field) != value for field, value in values.items()):
            raise RefusedError(f"{entry.id} differs from the rest of its production in more than scope.")
        box = {field: getattr(entry, field) for field in BOX_FIELDS}
        priors.append(Prior(reference=entry.id, production=production, batch=batch, **box))
    Production.objects.bulk_create(productions.values(), 1000)
    Prior.with_unpublished.bulk_create(priors, 1000)
    _list_subjects(priors)
    Coverage.objects.bulk_create((row for prior in priors for row in coverage.rows_for(prior)), 2000)
    return priors


def _check(entries: Sequence[PriorEntry]) -> None:
    policy = in_force().policy
    for entry in entries:
        for field, cause in prior_faults(entry, policy):
            raise RefusedError(f"{entry.id}: {field}: {cause}")
