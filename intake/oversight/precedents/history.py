"""Every request that the office has had, as one kind of thing: a case, or a row of an imported log."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from django.apps import apps
from django.db.models import Q, QuerySet
from django.urls import reverse

from directive import wording
from directive.engine.names import fold
from directive.engine.policy import Policy
from directive.engine.scope import AXES, NAME_LISTS, Item
from intake.casework.cases.models import Case
from intake.casework.searches.models import Closing, ProductionFile, ReleasedFile
from intake.oversight.precedents.models import Entry
from intake.triage.reading.result import Reading
from intake.triage.repeats.profile import TextProfile, profile_of
from priors.models import Prior

# The imports package builds on this one, so its model is reached by name.
LogRow = Any


def imported_rows() -> QuerySet[LogRow]:
    model: Any = apps.get_model("imports", "LogRow")
    rows: QuerySet[LogRow] = model.objects.history().select_related("prior__production")
    return rows


@dataclass(frozen=True)
class Asked:
    """A case or a row, with the words of it that are compared."""

    text: str
    case: Case | None = None
    row: LogRow | None = None

    @classmethod
    def of_case(cls, case: Case, policy: Policy) -> "Asked":
        reading = case.proposal.reading.reading if case.proposal else None
        text = _asking_words(case.text, reading, policy) if reading else case.text
        return cls(text.strip() or case.subject, case=case)

    @classmethod
    def of_row(cls, row: LogRow) -> "Asked":
        return cls(row.text or (row.prior.subject if row.prior else ""), row=row)

    @property
    def key(self) -> tuple[int | None, int | None]:
        """The number of its case and the id of its row."""
        return (self.case.pk, None) if self.case else (None, self._row.pk)

    @property
    def _row(self) -> LogRow:
        return self.row

    @property
    def reference(self) -> str:
        return self.case.reference if self.case else str(self._row.reference or self._row)

    @property
    def url(self) -> str:
        return str((self.case or self._row).get_absolute_url())

    @property
    def received(self) -> date | None:
        return self.case.received_on if self.case else self._row.received

    @property
    def day(self) -> date:
        """An undated row is taken to be as old as its import."""
        return self.received or self._row.closed or self._row.log_import.created_at.date()

    @property
    def requester(self) -> str:
        """Empty for one word, which may be "Anonymous" and is seldom enough to know a person by."""
        case, row = self.case, self._row
        name = (case.requester_name or case.requester_org) if case else (row.requester or row.organisation)
        words = sorted(fold(name).split())
        return " ".join(words)[:200] if sum(len(word) > 1 for word in words) > 1 else ""

    @property
    def email(self) -> str:
        return self.case.requester_email.lower() if self.case else ""

    def entries(self) -> QuerySet[Entry]:
        """Its own, once it is indexed."""
        return Entry.objects.filter(Q(case=self.case) if self.case else Q(row=self.row), is_request=True)

    def profile(self, policy: Policy) -> TextProfile:
        if self.case:
            return profile_of(
                self.text, self.day, policy, *filter(None, [self.case.external_reference, self.reference])
            )
        return profile_of(self.text, self.day, policy, self._row.reference)

    @cached_property
    def closing(self) -> Closing | None:
        return Closing.objects.standing().filter(case=self.case).first() if self.case else None

    @property
    def outcome(self) -> str:
        if self.case:
            return str(self.closing or self.case.status.label)
        if prior := self._row.prior:
            return wording.outcome(prior.production.status)
        return str(self._row.closing_words or wording.outcome(self._row.outcome) or "Outcome not logged")

    @cached_property
    def priors(self) -> list[Prior]:
        """The searches that answered it: its own, and those that it reused."""
        if not self.case:
            return [self._row.prior] if self._row.prior else []
        if not self.closing:
            return []
        own = Q(production__in=self.closing.origins.values("production"))
        reused = [prior.pk for prior in self.closing.decision.reused] if self.closing.decision else []
        return list(Prior.objects.filter(own | Q(pk__in=reused)).select_related("production").order_by("pk"))

    @property
    def prior(self) -> Prior | None:
        return next(iter(self.priors), None)

    @property
    def restrictions(self) -> list[str]:
        return list(dict.fromkeys(one for prior in self.priors for one in prior.production.restrictions))

    @cached_property
    def files(self) -> list[str]:
        """The names of those that went out and have not been withdrawn."""
        held: QuerySet[Any]
        if self.case:
            held = ReleasedFile.objects.filter(release__case=self.case)
        else:
            held = ProductionFile.objects.filter(production__in=[one.production_id for one in self.priors])
        return list(dict.fromkeys(held.filter(withdrawal=None).values_list("name", flat=True)))

    @property
    def files_url(self) -> str:
        return reverse("files", args=[self.case.reference]) if self.case else self.url

    @property
    def location(self) -> str:
        """Where files that the desk does not hold are kept."""
        places = [prior.production.location for prior in self.priors] or [
            self.row.location if self.row else ""
        ]
        return "; ".join(dict.fromkeys(filter(None, places)))


def _asking_words(text: str, reading: Reading, policy: Policy) -> str:
    """Greetings, signatures and statutes would make every letter resemble every other."""
    if not text.strip():
        labels = (policy.label(axis, key) for axis in AXES for key in sorted(reading.stated_keys(axis)))
        words = ", ".join([*labels, *(_stated_days(item.stated) for item in reading.items)])
    elif reading.passages and "\n" in text.strip():
        words = " ".join(span.of(text) for span in reading.passages)
    else:
        # One paragraph is taken whole, as a log's row is, so that the same words compare as the same.
        words = text
        for span in sorted(reading.requester_details, reverse=True):
            words = words[: span.start] + " " * (span.end - span.start) + words[span.end :]
    folded = fold(words)
    named = (name for field in NAME_LISTS for name in sorted(reading.stated_keys(field)))
    return ". ".join(filter(None, [words, *(name for name in named if fold(name) not in folded)]))


def _stated_days(item: Item) -> str:
    ends = (("from", item.window_from), ("until", item.window_to))
    return " ".join(f"{lead} {wording.day(day)}" for lead, day in ends if day)
