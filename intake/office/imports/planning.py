"""Decide what becomes of each row. This reads the database, and leaves the writing to the actions."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import PurePath
from typing import NamedTuple

from django.db.models import Q

from directive.in_force import InForce
from directive.policy_json import MAX_KEY_LENGTH
from directive.priors_json import PRODUCTION_FIELDS, UNKNOWN_OUTCOME, PriorEntry, impossible_dates
from directive.validation import InputError
from intake.casework.cases.models import Case
from intake.office.imports import closing
from intake.office.imports.inference import infer, unknown_names
from intake.office.imports.models import LogImport, LogRow, Result, Stage
from intake.office.imports.stated import stated_entry, unknown_matters
from priors.logs import Outcome, Row
from priors.logs.cells import is_placeholder, plain_words
from priors.logs.outcomes import phrase_key
from priors.models import BOX_FIELDS, Prior

# Leaves room for what tells repeated references apart.
_REFERENCE_LENGTH = MAX_KEY_LENGTH - 40


class Named(NamedTuple):
    """A row with what identifies it, in this file and in any other."""

    row: Row
    reference: str
    fingerprint: str


@dataclass
class Plan:
    record: LogRow
    entry: PriorEntry | None = None
    names: Sequence[str] = ()
    # Its names are from a column of matters.
    is_stated: bool = False

    def leave(self, result: Result, cause: str) -> "Plan":
        self.record.result, self.record.cause, self.entry = result, cause, None
        if result == Result.ALREADY:
            self.record.text = self.record.requester = self.record.organisation = self.record.location = ""
        return self


def name_rows(rows: Sequence[Row], file_name: str) -> list[list[Named]]:
    """The rows, in groups that must be written together: the boxes of one production are one group."""
    references: Counter[str] = Counter()
    contents: Counter[bytes] = Counter()
    groups: dict[str | int, list[Named]] = {}
    for position, row in enumerate(rows):
        reference = " ".join(row.reference.split())[:_REFERENCE_LENGTH]
        if is_placeholder(reference):
            reference = f"{PurePath(file_name).stem[:60]} row {row.number}"
        references[reference.casefold()] += 1
        if (count := references[reference.casefold()]) > 1:
            reference = f"{reference} ({count})"
        facts = (plain_words(row.reference), str(row.received), plain_words(row.text))
        content = hashlib.sha256("\n".join(facts).encode()).digest()
        # Two rows that are alike in every way are still two rows.
        contents[content] += 1
        fingerprint = hashlib.sha256(content + str(contents[content]).encode()).hexdigest()
        production = str((row.scope or {}).get("production", ""))
        groups.setdefault(production or position, []).append(Named(row, reference, fingerprint))
    return list(groups.values())


@dataclass
class Planner:
    """Plans one chunk of rows, against the desk as it stands."""

    job: LogImport
    office: InForce
    # For a row that has no date of its own. The earliest claims the least.
    earliest_day: date | None
    chunk: Sequence[Named]
    _productions: dict[str, PriorEntry] = field(default_factory=dict)

    def __post_init__(self) -> None:
        imported = (
            LogRow.objects.filter(log_import__stage=Stage.DONE).defer("text").select_related("prior", "case")
        )
        imported = imported.exclude(result=Result.SKIPPED).exclude(
            result=Result.ALREADY, case=None, is_erased=False
        )
        # Where there are several, the one that counts comes last.
        imported = imported.order_by("is_erased", "pk")
        same_request = imported.filter(fingerprint__in=[named.fingerprint for named in self.chunk])
        self._by_fingerprint = {row.fingerprint: row for row in same_request}
        # Read with other columns, the same row of the same file has another fingerprint.
        same_file = LogImport.objects.filter(file_digest=self.job.file_digest, stage=Stage.DONE).exclude(
            file_digest=""
        )
        same_place = imported.filter(
            log_import__in=list(same_file), number__in=[named.row.first_number for named in self.chunk]
        )
        self._by_place = {(row.sheet, row.number): row for row in same_place}
        priors = Prior.objects.called(named.reference for named in self.chunk)
        self._priors = {prior.reference.casefold(): prior for prior in priors.select_related("production")}
        written = [named.row.reference for named in self.chunk if named.row.reference]
        cases = Case.objects.filter(Q(external_reference__in=written) | Q(reference__in=written))
        self._cases = {
            (name, received): own
            for own, other, received in cases.values_list("reference", "external_reference", "received_on")
            for name in (own, other)
        }

    def plans(self, group: Sequence[Named]) -> Iterator[Plan]:
        for named in group:
            plan = Plan(self._record(named))
            yield self._described(plan, named) if named.row.scope is None else self._stated(plan, named)

    def _record(self, named: Named) -> LogRow:
        row = named.row
        flags = [*row.problems, *["repeated reference"] * row.is_repeated]
        return LogRow(
            log_import=self.job,
            sheet=row.sheet,
            number=row.first_number,
            last_number=max((row.number, *row.joined)),
            fingerprint=named.fingerprint,
            result=Result.PRIOR,
            flags=flags,
            reference=row.reference,
            received=row.received,
            closed=row.closed,
            closing_words=row.closing_words,
            outcome=closing.outcome_of(row, self.job.outcomes, self.office.policy),
            department=row.department,
            location=row.location,
            text=row.text,
            requester=row.requester,
            organisation=row.organisation,
        )

    def _described(self, plan: Plan, named: Named) -> Plan:
        row, record, outcome = named.row, plan.record, plan.record.outcome
        if cause := self._imported_before(record) or self._on_the_desk(named):
            return plan.leave(Result.ALREADY, cause)
        if outcome in (Outcome.CLOSED_WITHOUT_SEARCH, Outcome.STILL_OPEN):
            plan.names = unknown_names(row.text, row.received or self.office.today(), self.office.policy)
        if outcome == Outcome.CLOSED_WITHOUT_SEARCH:
            return plan.leave(Result.NO_SEARCH, "nothing was searched, so there is nothing to reuse")
        if outcome == Outcome.STILL_OPEN:
            return plan.leave(Result.OPEN, "not closed, so not a prior")
        if not (days := self._days(row, record)):
            return plan.leave(Result.REFUSED, "no date in the log can be read; name the column of dates")
        record.received, produced_on = days
        inference = infer(row.text, row.department, record.received, self.office.policy)
        record.doubts, record.read_version, plan.names = list(inference.doubts), 1, inference.names
        plan.entry = PriorEntry(
            id=named.reference,
            subject=row.text,
            requester_org=row.organisation,
            search_cutoff=min(days),
            status=UNKNOWN_OUTCOME if outcome == Outcome.UNKNOWN else outcome,
            produced_on=produced_on,
            location=row.location,
            **inference.entry_fields(),
        )
        return plan

    def _imported_before(self, record: LogRow) -> str:
        """Why the row is left out, if an earlier import settled it."""
        earlier = self._by_fingerprint.get(record.fingerprint) or self._by_place.get(
            (record.sheet, record.number)
        )
        if earlier is None:
            return ""
        record.fingerprint = earlier.fingerprint
        if earlier.is_erased:
            record.reference = ""
            return "imported before, and since erased"
        if made := earlier.prior or earlier.case:
            if phrase_key(earlier.closing_words) != phrase_key(record.closing_words):
                return (
                    f"imported before, as {made}; its closing words have changed since, and were not applied"
                )
            return f"imported before, as {made}"
        if earlier.result == Result.PRIOR:
            return "imported before, and its prior has since been deleted"
        # An import by version 0.1.0 has no outcome, and kept only the start of such a row.
        return (
            "imported before"
            if earlier.result == Result.NO_SEARCH and earlier.outcome == record.outcome
            else ""
        )

    def _on_the_desk(self, named: Named) -> str:
        row = named.row
        if row.reference and row.received and (case := self._cases.get((row.reference, row.received))):
            return f"the desk has it as {case}"
        prior = self._priors.get(named.reference.casefold())
        is_same = prior and row.has_description and plain_words(prior.subject) == plain_words(row.text)
        # One that was read from another log, under another date, is another request in the same words.
        was_read = is_same and LogRow.objects.filter(prior=prior, read_version__isnull=False).exists()
        return f"the prior log has it as {prior}" if is_same and not was_read else ""

    def _days(self, row: Row, record: LogRow) -> tuple[date, date] | None:
        """The days on which it was asked and answered. Each stands in for the other if that is missing."""
        today = self.office.today()
        known = [day for day in (row.received, row.closed) if day and day <= today]
        if len(known) < len([day for day in (row.received, row.closed) if day]):
            record.flags.append("a date in the future was left out")
        if known:
            return known[0], known[-1]
        if row.month and row.month <= today:
            return row.month, row.month
        if self.earliest_day:
            record.flags.append("undated, so given the log's earliest date")
        return (self.earliest_day, self.earliest_day) if self.earliest_day else None

    def _stated(self, plan: Plan, named: Named) -> Plan:
        scope, policy = named.row.scope or {}, self.office.policy
        try:
            entry, assumed = stated_entry(scope, named.reference, policy)
        except InputError as error:
            return plan.leave(Result.REFUSED, str(error))
        # A prior with an id of its own may be deleted and stated afresh.
        has_no_id = is_placeholder(named.row.reference)
        if has_no_id and (cause := self._imported_before(plan.record) or self._on_the_desk(named)):
            return plan.leave(Result.ALREADY, cause)
        # Never a second copy: an old export would bring back, unrestricted, a prior recalled since.
        if prior := self._priors.get(entry.id.casefold()):
            if differing := _differences(prior.entry(), entry, (*BOX_FIELDS, *PRODUCTION_FIELDS)):
                plan.record.flags.append(f"differs from the desk's in {differing}; the desk's was kept")
            return plan.leave(Result.ALREADY, f"the prior log has it as {prior}")
        for column, cause in impossible_dates(vars(entry), self.office.today()):
            return plan.leave(Result.REFUSED, f"{column}: {cause[0].lower()}{cause[1:-1]}")
        first = self._productions.setdefault(entry.production, entry) if entry.production else entry
        if differing := _differences(first, entry, PRODUCTION_FIELDS):
            return plan.leave(
                Result.REFUSED, f"differs in {differing} from {first.id}, of the same production"
            )
        if assumed:
            plan.record.flags.append(f"unverified, as it gives no {', '.join(assumed)}")
        plan.entry, plan.names, plan.is_stated = entry, unknown_matters(scope, policy), True
        plan.record.outcome = entry.status
        plan.record.flags += [
            f"no matter is called {name[:80]!r}, so it was kept as a subject" for name in plan.names
        ]
        return plan


def _differences(one: PriorEntry, other: PriorEntry, fields: Sequence[str]) -> str:
    def value(entry: PriorEntry, name: str) -> object:
        found = getattr(entry, name)
        return set(found) if isinstance(found, list) else found

    return ", ".join(name for name in fields if value(one, name) != value(other, name))
