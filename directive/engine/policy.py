"""An office's rules and vocabularies, as the engine and the readers are handed them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Literal

from directive.engine.outcomes import Meaning, guess_meaning, speaks_of_refusal
from directive.engine.scope import AXES, Axis

DateOrder = Literal["MDY", "DMY", "YMD"]

# What each clause is about, and its number after the dot unless the policy gives another.
CLAUSE_NUMBERS: Mapping[str, str] = {
    "reuse": "1",
    "DUPLICATE": "2",
    "PARTIAL": "3",
    "coverage": "4",
    "NO_REUSE_PRIOR": "5",
    "DISTINCT": "6",
    "residual": "7",
    "reading": "8",
    "vocabularies": "9",
}


@dataclass(frozen=True, slots=True)
class Event:
    name: str
    date: date


@dataclass(frozen=True, slots=True)
class Term:
    key: str
    label: str
    description: str = ""
    aliases: tuple[str, ...] = ()
    default_topics: tuple[str, ...] = ()
    default_custodians: tuple[str, ...] = ()
    events: tuple[Event, ...] = ()
    retired: bool = False
    merged_from: tuple[str, ...] = ()


@dataclass(frozen=True)
class OtherBody:
    name: str
    holds: str = ""


@dataclass(frozen=True)
class ReuseRule:
    window_days: int
    reusable_release_status: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Policy:
    """Hashed by identity, so that an index built from one can be cached however large it is."""

    office: str
    directive: str
    date_order: DateOrder
    fiscal_year_starts: str
    default_lookback_years: int
    records_begin: date
    default_matter: str
    release_status: tuple[str, ...]
    reuse: ReuseRule
    matters: tuple[Term, ...]
    topics: tuple[Term, ...]
    custodians: tuple[Term, ...]
    record_types: tuple[Term, ...]
    other_bodies: tuple[OtherBody, ...] = ()
    clauses: Mapping[str, str] = field(default_factory=dict)
    time_zone: str = "UTC"
    outcome_meanings: Mapping[str, Meaning] = field(default_factory=dict)

    @cached_property
    def terms(self) -> Mapping[Axis, Mapping[str, Term]]:
        """Every term by key, retired ones too: old priors and readings still name them."""
        return {axis: {term.key: term for term in getattr(self, axis)} for axis in AXES}

    @cached_property
    def in_use(self) -> Mapping[Axis, tuple[Term, ...]]:
        """The terms that a new request may be read into."""
        return {
            axis: tuple(
                term
                for term in self.terms[axis].values()
                if not term.retired and term.key not in self._merged_into[axis]
            )
            for axis in AXES
        }

    @cached_property
    def retired(self) -> Mapping[Axis, tuple[str, ...]]:
        """The keys that were retired with no successor."""
        return {
            axis: tuple(
                key
                for key, term in self.terms[axis].items()
                if term.retired and key not in self._merged_into[axis]
            )
            for axis in AXES
        }

    @cached_property
    def _merged_into(self) -> Mapping[Axis, Mapping[str, str]]:
        return {
            axis: {old: term.key for term in self.terms[axis].values() for old in term.merged_from}
            for axis in AXES
        }

    @cached_property
    def has_merges(self) -> bool:
        return any(self._merged_into.values())

    def successor(self, axis: Axis, key: str) -> str:
        """The term that stands for this one today."""
        while key in self._merged_into[axis]:
            key = self._merged_into[axis][key]
        return key

    def lineage(self, axis: Axis, key: str) -> frozenset[str]:
        """A term and all that was ever merged into it."""
        term = self.terms[axis].get(key)
        return frozenset({key}).union(
            *(self.lineage(axis, old) for old in (term.merged_from if term else ()))
        )

    def origins(self, axis: Axis, key: str) -> frozenset[str]:
        """The never-merged terms that this one is made of."""
        term = self.terms[axis].get(key)
        if term is None or not term.merged_from:
            return frozenset({key})
        return frozenset().union(*(self.origins(axis, old) for old in term.merged_from))

    def label(self, axis: Axis, key: str) -> str:
        term = self.terms[axis].get(key)
        return term.label if term else key

    def meaning(self, outcome: str) -> Meaning:
        return self.outcome_meanings.get(outcome) or guess_meaning(outcome)

    def is_guessed(self, outcome: str) -> bool:
        """The office has not said what it means, and it is not one of the standard names."""
        return outcome not in self.outcome_meanings and outcome not in tuple(Meaning)

    def withholds(self, outcome: str) -> bool:
        return self.meaning(outcome) in (Meaning.IN_PART, Meaning.WITHHELD)

    def may_withhold_all(self, outcome: str) -> bool:
        """A wrong guess must not let a refusal pass unseen."""
        is_doubtful = self.is_guessed(outcome) and outcome not in self.reuse.reusable_release_status
        return self.meaning(outcome) is Meaning.WITHHELD or (is_doubtful and speaks_of_refusal(outcome))

    def outcome_for(self, meant: str) -> str:
        """The one of the office's outcomes that has this meaning. Empty if none has, or several do."""
        alike = [outcome for outcome in self.release_status if self.meaning(outcome) == meant]
        return str(meant) if meant in alike else alike[0] if len(alike) == 1 else ""

    def cite(self, subject: str) -> str:
        """The citation of the clause about a disposition, or another subject of CLAUSE_NUMBERS."""
        number = self.clauses.get(subject, CLAUSE_NUMBERS[subject])
        if number.startswith(self.directive + "."):
            return number
        return f"{self.directive}.{number.rpartition('.')[2]}"
