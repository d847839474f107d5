"""The order that a custodian is sent: the requester's words, then what the desk adds.

It names the case and never the requester. What the desk only assumed is never stated as a limit.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from email.message import EmailMessage
from email.policy import SMTP
from functools import cached_property
from itertools import groupby

from django.template.loader import render_to_string

from directive import wording
from directive.engine import days
from directive.engine.names import as_written, fold
from directive.engine.policy import Policy
from directive.engine.scope import AXES, Axis, Box, Item, NameList
from foia.accounts.models import User
from intake.casework.cases.quoting import Quoter, guessed, quoted_answers, spans_of
from intake.casework.searches import scopes
from intake.casework.searches.models import Search, SearchState
from intake.casework.searches.progress import Progress
from intake.triage.reading.result import ReadItem

Detail = tuple[str, str]


@dataclass(frozen=True)
class Part:
    """Some of the requester's words, and the details of each item that they ask for."""

    quotes: list[str]
    items: list[list[Detail]]


@dataclass(frozen=True)
class Order:
    search: Search
    policy: Policy

    @cached_property
    def parts(self) -> list[Part]:
        case, proposal = self.search.case, scopes.proposal_of(self.search)
        reading = proposal.reading.reading
        quoter = Quoter(case.text, case, reading)
        items = []
        for item, part in scopes.items_in(self.search.boxes, proposal, self.policy):
            quotes = quoter.quotes(spans_of(item, reading, case.text))
            # Out of its sentence a limit can mislead, so it is listed only if no quote has it.
            limits = [
                one for one in map(quoter.phrase, item.limits) if fold(one) not in fold(" ".join(quotes))
            ]
            items.append((quotes, self._details(item, part, limits)))
        return [
            Part(quotes, [details for _, details in same if details])
            for quotes, same in groupby(items, lambda item: item[0])
        ]

    @cached_property
    def answers(self) -> list[str]:
        return quoted_answers(self.search.case)

    @cached_property
    def already_searched(self) -> list[str]:
        """What the quoted words ask of this custodian, and an earlier search or another case answers."""
        search = self.search
        if search.decision.is_as_written:
            return [f"What was released as {prior}: {prior.subject}" for prior in search.decision.reused]
        return [scopes.sentence(box, self.policy) for box in scopes.answered_elsewhere(search)]

    @cached_property
    def answered_by(self) -> list[str]:
        """The priors that stand for some of this custodian's part."""
        search = self.search
        covered = search.case.searches.filter(custodian=search.custodian, state=SearchState.COVERED)
        decided = (one for one in search.decision.reused if search.custodian in one.custodians)
        return [*map(str, decided), *covered.values_list("covered_by__reference", flat=True)]

    def _details(self, item: ReadItem, part: Sequence[Box], limits: list[str]) -> list[Detail]:
        def names(kind: NameList) -> list[str]:
            return as_written({name for box in part for name in box.cells.named(kind)})

        def stated(axis: Axis) -> list[str]:
            keys = {key for box in part for key in box.cells.on(axis)} if item.stated.stated(axis) else ()
            # With a term that was only guessed, the list may not be what the words ask for.
            return [] if guessed(item, axis) else sorted(self.policy.label(axis, key) for key in keys)

        details = {"Number": names("documents")}
        # Searched as written, the reading is not trusted, and only an identifier cannot mislead.
        if self.search.decision.is_as_written:
            details["Please note"] = list(item.limits)
        else:
            details |= {
                "Concerning": [*stated("matters"), *names("subjects")],
                "Whose": names("people"),
                "Search terms": [f"“{term}”" for term in names("keywords")],
                "Records": stated("record_types"),
                "About": stated("topics"),
                "Dated": self._dates(item.stated, part),
                "Limited to": [f"“{limit}”" for limit in limits],
                "Leave out": list(self._exclusions(item.stated)),
            }
        return [(heading, "; ".join(values)) for heading, values in details.items() if values]

    def _dates(self, stated: Item, part: Sequence[Box]) -> list[str]:
        windows = days.join(box.window for box in part)
        if stated.window_from:
            return [wording.period(window) for window in windows]
        if stated.window_to:
            return [f"Up to {wording.day(windows[-1].last)}"]
        return [] if stated.documents else ["The request gives no period"]

    def _exclusions(self, stated: Item) -> Iterator[str]:
        for axis in AXES:
            if axis != "custodians":
                yield from (self.policy.label(axis, key) for key in stated.exclude.get(axis, ()))
        yield from map(wording.period, stated.exclude_periods)


def context_of(progress: Progress, sender: User) -> dict[str, object]:
    search = progress.search
    return {
        "case": search.case,
        "search": search,
        "progress": progress,
        "order": Order(search, progress.policy),
        "office": progress.policy.office,
        "contact": search.case.assignee or sender,
    }


def as_draft(progress: Progress, sender: User) -> bytes:
    """An .eml that a mail program opens as a message still to be addressed and sent."""
    message = EmailMessage(policy=SMTP)
    message["Subject"] = " ".join(f"Search order {progress.search.case}: {progress.custodian}".split())
    message["X-Unsent"] = "1"
    message.set_content(render_to_string("searches/order.txt", context_of(progress, sender)))
    return message.as_bytes()
