"""Fill a desk's tables in SQL: through the actions, a million rows would take an hour."""

import json
from contextlib import contextmanager
from functools import cache
from itertools import islice

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import F, Max

from directive.engine.names import Name
from foia.audit.models import Detail, Event
from intake.casework.cases.models import Case, Decision
from intake.oversight.file_index.models import TrailPosition
from intake.oversight.precedents.models import Entry, IndexState, Word
from intake.oversight.review.actions import list_new_decisions
from intake.oversight.review.models import Sampling
from priors import coverage
from priors.models import Coverage, Prior, Production, Subject, name_digest
from tests.benchmarks.inside import settle

_PRODUCTION = "id status produced_on restricted requester_org narrowed_to location"
_PRIOR = (
    "id production_id reference subject matters topics custodians record_types "
    "subjects documents people keywords complete window_from window_to search_cutoff version"
)
_COVERAGE = "prior_id selector matter topic custodian record_type first_day last_day"
_INDEXES = {
    "sqlite": "SELECT name, sql FROM sqlite_master WHERE type = 'index' AND sql NOTNULL AND tbl_name = %s",
    "postgresql": "SELECT indexname, indexdef FROM pg_indexes WHERE tablename = %s "
    "AND indexname NOT IN (SELECT conname FROM pg_constraint)",
}


def add_priors(entries):
    """Each with a production of its own, and the index rows that priors.coverage gives it."""
    last = Prior.objects.order_by("pk").last()
    numbered = enumerate(entries, max(last.pk, _last_key(Production)) + 1)
    as_json = cache(json.dumps)
    digest, subjects = cache(lambda name: name_digest(Name.of(name))), {}

    @cache
    def cells(topics, custodians, record_types, has_selector):
        last.matters, last.people = ["one"], ["somebody"] * has_selector
        last.topics, last.custodians, last.record_types = topics, custodians, record_types
        return [(row.topic, row.custodian, row.record_type) for row in coverage.rows_for(last)]

    with _loading([Production, Prior, Coverage, Subject, Subject.priors.through]) as cursor:
        while chunk := list(islice(numbered, 20_000)):
            productions, priors, rows, links = [], [], [], []
            for pk, one in chunk:
                axes = one.topics, one.custodians, one.record_types
                first, cutoff = one.window_from.isoformat(), one.window_to.isoformat()
                produced = one.status, one.produced_on.isoformat(), as_json(one.restricted)
                productions.append((pk, *produced, "", "", ""))
                lists = map(as_json, (one.matters, *axes, one.subjects, one.documents, one.people, ()))
                priors.append((pk, pk, one.id, one.subject, *lists, one.complete, first, cutoff, cutoff, 1))
                (site,) = one.matters or map(digest, one.subjects)
                (selector,) = list(map(digest, one.documents or one.people)) or [""]
                days = ("0001-01-01", "9999-12-31") if one.complete else (first, cutoff)
                rows += [(pk, selector, site, *cell, *days) for cell in cells(*axes, bool(selector))]
                for name in one.subjects:
                    subjects[site] = site, name, ""
                    links.append((pk, site))
            _insert(cursor, Production, _PRODUCTION, productions)
            _insert(cursor, Prior, _PRIOR, priors)
            _insert(cursor, Coverage, _COVERAGE, rows)
            _insert(cursor, Subject.priors.through, "prior_id subject_id", links)
        _insert(cursor, Subject, "digest name matter", subjects.values())


def multiply_cases(times):
    """Copy every case, with its trail and all that hangs from it, further and further back over ten years.

    The copies of the trail do not form a chain, so it will no longer verify.
    """
    list_new_decisions()
    models = [Event, Detail, *(model for model in _hanging_from(Case) if model._base_manager.exists())]
    steps = {model: _last_key(model) for model in models}
    with _loading(models) as cursor:
        for model in models:
            fields, table = model._meta.concrete_fields, model._meta.db_table
            columns = ", ".join(f'"{field.column}"' for field in fields)
            values = ", ".join(_copied(field, steps, times) for field in fields)
            cursor.execute(
                "WITH RECURSIVE copies(n) AS "
                f"(SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {times - 1}) "
                f"INSERT INTO {table} ({columns}) SELECT {values} FROM copies CROSS JOIN {table} ORDER BY n"
            )
    Word.objects.update(entries=F("entries") * times, requests=F("requests") * times)
    IndexState.objects.update(written=Entry.objects.count(), dropped=0, requests=F("requests") * times)
    # The copies are no news to the sweeps.
    Sampling.objects.update(considered_up_to=_last_key(Decision))
    for position in (IndexState, TrailPosition):
        position.objects.update_or_create(defaults={"event": _last_key(Event)})


def _copied(field, steps, times):
    """The SQL for a column of the nth copy."""
    column = f'"{field.column}"'
    target = field
    while target.is_relation:
        target = target.target_field
    if target.primary_key and target.model in steps:
        return f"{column} + n * {steps[target.model]}"
    if field.unique or field is Event._meta.get_field("subject"):
        return f"substr({column}, 1, 50) || '-' || n"
    if field.get_internal_type() == "DateField":
        days = f"(n * 3650 / {times})"
        return (
            f"{column} - {days}"
            if connection.vendor == "postgresql"
            else f"date({column}, -{days} || ' days')"
        )
    return column


def _hanging_from(root):
    found = [root]
    for model in found:
        links = (
            link
            for link in model._meta.get_fields(include_hidden=True)
            if link.auto_created and link.is_relation
        )
        found += {link.related_model: None for link in links if link.related_model not in found}
    return found


def _last_key(model):
    return model._base_manager.aggregate(last=Max("pk"))["last"] or 0


@contextmanager
def _loading(models):
    """Foreign keys go unchecked meanwhile, and the indexes are built afterwards."""
    is_postgres = connection.vendor == "postgresql"
    with connection.constraint_checks_disabled(), transaction.atomic(), connection.cursor() as cursor:
        if is_postgres:
            cursor.execute("SET LOCAL session_replication_role = replica")
            cursor.execute("SET LOCAL maintenance_work_mem = '500MB'")
        indexes = []
        for model in models:
            cursor.execute(_INDEXES[connection.vendor], [model._meta.db_table])
            indexes += cursor.fetchall()
        for name, _ in indexes:
            cursor.execute(f'DROP INDEX "{name}"')
        yield cursor
        for statement in (
            *(sql for _, sql in indexes),
            *connection.ops.sequence_reset_sql(no_style(), models),
        ):
            cursor.execute(statement)
    settle()


def _insert(cursor, model, columns, rows):
    columns = columns.split()
    into = f"{model._meta.db_table} ({', '.join(columns)})"
    if connection.vendor == "postgresql":
        with cursor.copy(f"COPY {into} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
    else:
        connection.connection.executemany(
            f"INSERT INTO {into} VALUES ({', '.join('?' * len(columns))})", rows
        )
