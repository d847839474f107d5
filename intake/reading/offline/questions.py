"""What a person must settle, and what the reader only doubts."""

import re
from dataclasses import dataclass

from directive.engine.policy import Policy
from directive.engine.scope import AXES, AXIS_NOUNS, Axis
from intake.reading.offline.drafts import Found
from intake.reading.offline.mentions import LIKELY, SHAKY, UNSURE
from intake.reading.result import Question, Span

_DATE_PROBLEMS = {
    "impossible": "“{}” is not a date that exists.",
    "backwards": "The period “{}” ends before it starts.",
    "future": "The period “{}” starts after the request was received.",
}
_MOST_CANDIDATES = 5


@dataclass(frozen=True)
class Doubt:
    sure: float
    sentence: str


def question_about(found: Found, span: Span, original: str, policy: Policy) -> Question | None:
    mention = found.mention
    phrase = " ".join(span.of(original).split())
    if mention.period and mention.period.problem == "unknown_event":
        return Question("unknown_event", f"No date is known for “{phrase}”. When was it?", phrase, span)
    if mention.period and mention.period.problem:
        return Question("bad_dates", _DATE_PROBLEMS[mention.period.problem].format(phrase), phrase, span)
    axis = _axis(found)
    if axis == "matters" and mention.state == "every":
        return Question(
            "every_site", "The request is about every site. Which ones are meant?", phrase, span, axis
        )
    if axis is None or mention.state not in ("unknown", "ambiguous"):
        return None
    phrase = re.sub(r"['’]s$|(?<=s)['’]$", "", phrase)
    candidates = mention.candidates[:_MOST_CANDIDATES]
    if mention.state == "ambiguous":
        labels = " or ".join(policy.label(axis, key) for key in candidates)
        return Question("ambiguous_name", f"“{phrase}” could be {labels}.", phrase, span, axis, candidates)
    text = f"“{phrase}” is not a {AXIS_NOUNS[axis]} that this office knows."
    return Question("unknown_name", text, phrase, span, axis, candidates)


def doubt_about(found: Found, phrase: str, policy: Policy) -> Doubt | None:
    mention, axis = found.mention, _axis(found)
    if mention.period and not mention.period.problem:
        if mention.sure < 1:
            return Doubt(mention.sure, f"“{phrase}” may not be the period of the records.")
        if mention.period.vague:
            return Doubt(SHAKY, f"“{phrase}” does not give exact days.")
        return (
            Doubt(LIKELY, f"“{phrase}” gives no year, so the likeliest was taken.")
            if mention.period.guessed_year
            else None
        )
    if mention.sure == 1:
        return None
    if mention.state == "unknown":
        return Doubt(mention.sure, f"“{phrase}” may not be the name of a site or company.")
    if mention.state == "unplaced" or axis is None:
        noun = AXIS_NOUNS[axis] if axis else "name"
        fits = mention.field != "body"
        return Doubt(
            mention.sure,
            f"“{phrase}” fits no {noun} that this office uses."
            if fits
            else f"“{phrase}” was taken for records of {mention.key}.",
        )
    if not mention.key:
        return None
    close = mention.sure < LIKELY and mention.candidates and mention.candidates[0]
    rival = f", but could be {policy.label(axis, close)}" if close else ""
    return Doubt(
        max(mention.sure, UNSURE), f"“{phrase}” was read as {policy.label(axis, mention.key)}{rival}."
    )


def confidence(doubts: list[Doubt]) -> float:
    """The weakest link, and a little less for each other real doubt."""
    worst, *others = sorted(doubt.sure for doubt in doubts) or [1.0]
    return round(worst * 0.9 ** sum(sure < LIKELY for sure in others), 2)


def _axis(found: Found) -> Axis | None:
    return next((axis for axis in AXES if axis == found.mention.field), None)
