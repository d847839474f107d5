"""An offline reader whose findings a test lays down, so that the model's guards are tested alone."""

from dataclasses import dataclass, field

from directive.engine.scope import AXES, NAME_LISTS, Item
from intake.triage.reading.dates import period_of
from intake.triage.reading.result import Evidence, Reading, ReadItem, Span


def span_of(phrase, text):
    start = text.index(phrase)
    return Span(start, start + len(phrase))


@dataclass
class ScriptedReader:
    """Finds the phrases of `names`, and guesses at those of `guesses`. Each maps phrases to (field, key).

    It is as sure as `confidence` says, and never surer than 0.6 of a text in which it had to guess.
    """

    names: dict
    guesses: dict = field(default_factory=dict)
    confidence: float = 0.3
    rest: dict = field(default_factory=dict)  # Further fields of the Reading.
    item_rest: dict = field(default_factory=dict)  # Further fields of its one item.

    def read(self, text, received, policy):
        evidence = [
            Evidence(name, key, span_of(phrase, text), how)
            for how, phrases in (("name", self.names), ("meaning", self.guesses))
            for phrase, (name, key) in phrases.items()
            if phrase in text
        ]
        keys = (tuple(found.key for found in evidence if found.field == axis) for axis in AXES)
        names = {kind: tuple(one.key for one in evidence if one.field == kind) for kind in NAME_LISTS}
        periods = [found.span.of(text) for found in evidence if found.field == "period"]
        dates = period_of(periods[0], received, policy) if periods else (None, None)
        guessed = any(found.how == "meaning" for found in evidence)
        return Reading(
            "offline",
            (ReadItem(Item(*keys, *dates, **names), tuple(evidence), **self.item_rest),),
            confidence=min(self.confidence, 0.6) if guessed else self.confidence,
            **self.rest,
        )
