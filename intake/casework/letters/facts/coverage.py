"""What was searched for a request and what was not, in words for the requester."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from directive import wording
from directive.engine import boxes
from directive.engine.days import Window
from directive.engine.reconcile import subtract_across_merges
from directive.engine.scope import Box
from intake.casework.cases.models import Kind
from intake.casework.letters.facts.occasion import Occasion
from intake.casework.letters.plain_text import bulleted, one_line
from intake.casework.searches import scopes
from intake.casework.searches.models import Search, SearchState
from intake.casework.searches.reuse_check import priors_to_send
from priors.models import Prior

MOST_LINES = 25


@dataclass(frozen=True)
class SearchAccount:
    occasion: Occasion

    def __str__(self) -> str:
        paragraphs = (
            bulleted("We searched:", self._searched(), MOST_LINES),
            bulleted("We relied on these earlier searches:", map(self._earlier, self._priors), MOST_LINES),
            bulleted("We did not search:", self.not_searched, MOST_LINES),
            self._assumed_start(),
        )
        return "\n\n".join(filter(None, paragraphs))

    @cached_property
    def not_searched(self) -> list[str]:
        """Empty if all that was asked for was searched."""
        lines, unreached = [], []
        for search in self._done:
            assert search.cutoff is not None
            if not search.decision.is_as_written:
                unreached += scopes.after_cutoff(search)
            elif scopes.after_cutoff(search):
                lines.append(
                    f"Records of {self._custodian(search)} dated after {self.occasion.said(search.cutoff)}"
                )
            if limit := _further_limit(search):
                lines.append(f"Records of {self._custodian(search)} that fall outside “{limit}”")
        lines += (
            f"Records that the earlier search {prior} left out, as it was narrower than its subject"
            for prior in self._priors
            if "narrowed" in prior.production.restricted and not self._is_on_officers_word
        )
        left = boxes.merge([*unreached, *self._left_by_override()])
        return list(dict.fromkeys([*map(self._described, left), *lines]))

    @cached_property
    def _done(self) -> list[Search]:
        return list(self.occasion.case.searches.filter(state=SearchState.DONE).select_related("decision"))

    @cached_property
    def _priors(self) -> list[Prior]:
        return priors_to_send(self.occasion.case)

    @property
    def _is_on_officers_word(self) -> bool:
        """An officer found that the earlier request asked for the same, whatever the log has as its scope."""
        decision = self.occasion.case.decision
        return bool(decision and decision.kind == Kind.FROM_PRIOR)

    def _searched(self) -> Iterator[str]:
        by_limit: dict[str, list[Box]] = defaultdict(list)
        for search in self._done:
            assert search.cutoff is not None
            if search.decision.is_as_written:
                # Its scope is only the desk's guess, so the letter does not state it.
                limit = _further_limit(search)
                yield (
                    f"The records of {self._custodian(search)}, for what you asked in your own words, "
                    f"up to {self.occasion.said(search.cutoff)}{f', limited to “{limit}”' if limit else ''}"
                )
            else:
                by_limit[one_line(search.narrowed_to)] += boxes.subtract(
                    search.boxes, scopes.after_cutoff(search)
                )
        for limit, reached in by_limit.items():
            for box in boxes.merge(reached):
                yield self._described(box) + (f", limited to “{limit}”" if limit else "")

    def _earlier(self, prior: Prior) -> str:
        """Only its days: its names and search terms may be another requester's."""
        if self._is_on_officers_word and "narrowed" in prior.production.restricted:
            day = self.occasion.said(prior.production.produced_on)
            return f"{prior}, which answered an earlier request on {day}"
        searched = prior.search().searched
        return f"{prior}, of records dated {self._period(searched.window)}" if searched else str(prior)

    def _left_by_override(self) -> list[Box]:
        """An officer may answer with less than the engine would have."""
        decision = self.occasion.case.decision
        if not (decision and decision.proposal):
            return []
        leaves_the_residual = self._is_on_officers_word and decision.proposal.reused
        if not (decision.kind == Kind.OVERRIDE or leaves_the_residual):
            return []
        taken = [*decision.residual_boxes, *filter(None, (prior.search().searched for prior in self._priors))]
        return subtract_across_merges(decision.proposal.residual, taken, self.occasion.office.policy)

    def _assumed_start(self) -> str:
        policy = self.occasion.office.policy
        starts = [
            first
            for search in self._done
            if not search.decision.is_as_written
            for item in scopes.proposal_of(search).items
            if "window_from" in item["assumed"]
            and (first := Box.from_json(item).window.first) > policy.records_begin
        ]
        if not starts:
            return ""
        before = self.occasion.said(min(starts) - timedelta(1))
        return f"Where your request gave no dates, we did not look at records of {before} or earlier."

    def _described(self, box: Box) -> str:
        policy, cells = self.occasion.office.policy, box.cells
        kinds, topics = (wording.terms(policy, axis, cells.on(axis)) for axis in ("record_types", "topics"))
        has_site = cells.subjects or cells.matters != {policy.default_matter}
        parts: Sequence[str] = (
            " ".join(
                ["Records" if kinds.startswith("every ") else f"Records ({kinds})", *wording.selectors(cells)]
            ),
            f"concerning {wording.sites(policy, cells)}" if has_site else "",
            "" if topics.startswith("every ") else f"about {topics}",
            f"held by {wording.terms(policy, 'custodians', cells.custodians)}",
            f"dated {self._period(box.window)}",
        )
        return one_line(", ".join(filter(None, parts)))

    def _period(self, window: Window) -> str:
        first, last = self.occasion.said(window.first), self.occasion.said(window.last)
        if window.first <= self.occasion.office.policy.records_begin:
            return f"up to {last}"
        return first if first == last else f"{first} to {last}"

    def _custodian(self, search: Search) -> str:
        return self.occasion.office.policy.label("custodians", search.custodian)


def _further_limit(search: Search) -> str:
    """What the search was limited to, beyond the requester's own words."""
    words = search.narrowed_to
    for limit in search.limits:
        words = (
            words.replace(limit, "", 1) if limit in words.split("; ") or words.startswith(limit) else words
        )
    return one_line(words).strip("; ")
