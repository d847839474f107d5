"""Old proposals, put in the words of their own day."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Prefetch
from django.template.loader import render_to_string

from directive import wording
from directive.engine.policy import Policy
from directive.engine.scope import AXES, Cells
from intake.casework.cases.models import Case, MatchedPrior, Proposal
from intake.casework.cases.sentences import headline, what_to_do
from intake.oversight.record.replay import Comparison, Replay, replay

# The rest of a proposal's fields only sum these up, so they are shown only if they differ.
_SHOWN = {
    "route": "Route",
    "disposition": "Disposition",
    "clause": "Clause",
    "matched_priors": "Priors matched",
    "reading": "Asked for",
    "residual": "Left to search",
    "not_reusable": "Not reusable",
    "contests": "Contested",
    "reason": "Question",
}


@dataclass(frozen=True)
class Labels:
    """Terms as a revision named them. It keeps no matter's name, so those are today's."""

    then: Policy
    today: Policy

    def scopes(self, boxes: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
        return [self._in_words(box) for box in boxes]

    def _in_words(self, box: Mapping[str, Any]) -> dict[str, Any]:
        cells = Cells.from_json(box)
        words: dict[str, str] = {axis: wording.terms(self.then, axis, box[axis]) for axis in AXES[1:]}
        return {
            **box,
            **words,
            "matters": wording.sites(self.today, cells),
            "selectors": wording.selectors(cells),
        }


class ComparedValue(NamedTuple):
    name: str
    stored: list[str]
    replayed: list[str]
    is_same: bool


@dataclass(frozen=True)
class Told:
    proposal: Proposal
    # Its place among the case's proposals, from 1.
    number: int
    labels: Labels

    @property
    def headline(self) -> str:
        return headline(self.proposal.route, self.proposal.disposition)

    @property
    def what_to_do(self) -> str:
        return what_to_do(self.proposal.line, self.labels.then)

    @property
    def clause(self) -> dict[str, str] | None:
        cited, directive = self.proposal.line["clause"], self.labels.then.directive
        return next(
            (one for one in self.proposal.revision.clauses if f"{directive}.{one['number']}" == cited), None
        )

    @property
    def items(self) -> list[dict[str, Any]]:
        return self.labels.scopes(self.proposal.items)

    @property
    def residual(self) -> list[dict[str, Any]]:
        return self.labels.scopes(self.proposal.line["residual"])

    @property
    def priors(self) -> list[tuple[MatchedPrior, dict[str, Any]]]:
        touching = self.proposal.touching
        return list(zip(touching, self.labels.scopes(one.snapshot for one in touching), strict=True))

    @cached_property
    def replay(self) -> Replay:
        return replay(self.proposal)

    def replay_rows(self) -> Iterator[ComparedValue]:
        for one in self.replay.comparisons:
            if not one.is_same or (one.field in _SHOWN and one.stored):
                name = _SHOWN.get(one.field, one.field.replace("_", " ").capitalize())
                yield ComparedValue(
                    name, self._lines(one, one.stored), self._lines(one, one.replayed), one.is_same
                )

    def _lines(self, compared: Comparison, value: Any) -> list[str]:
        if compared.field in ("reading", "residual"):
            boxes = value["items"] if compared.field == "reading" else value
            return [_one_line(scope) for scope in self.labels.scopes(boxes)]
        if isinstance(value, dict):
            return [f"{prior}: {'; '.join(bars)}" for prior, bars in value.items()]
        return [str(one) for one in (value if isinstance(value, list) else [value]) if one is not None]


def _one_line(scope: dict[str, Any]) -> str:
    return render_to_string("record/_scope.html", {"scope": scope})


def told_proposals(case: Case, today: Policy) -> list[Told]:
    matches = Prefetch("matches", MatchedPrior.objects.select_related("prior"))
    proposals = list(
        case.proposals.select_related("reading__author").prefetch_related("revision", "held_back", matches)
    )
    labels = {revision: Labels(revision.policy(), today) for revision in {one.revision for one in proposals}}
    return [Told(one, number, labels[one.revision]) for number, one in enumerate(proposals, 1)]
