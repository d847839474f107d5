"""What a person must settle."""

import re

from directive.engine.policy import Policy
from directive.engine.scope import AXIS_NOUNS
from intake.triage.reading.offline.mentions import Mention
from intake.triage.reading.result import Question, Span

NO_REQUEST = Question("no_request", "The text does not ask for any records.")
TOO_MANY = Question(
    "unsupported", "The request has too many parts to be read as one. Split it, or enter its items."
)

_DATE_PROBLEMS = {
    "impossible": "“{}” is not a date that exists.",
    "backwards": "The period “{}” ends before it starts.",
    "future": "The period “{}” starts after the request was received.",
}
_MOST_CANDIDATES = 5


def question_about(mention: Mention, phrase: str, span: Span, policy: Policy) -> Question | None:
    problem, axis = mention.period and mention.period.problem, mention.axis
    if problem == "unknown_event":
        return Question("unknown_event", f"No date is known for “{phrase}”. When was it?", phrase, span)
    if problem:
        return Question("bad_dates", _DATE_PROBLEMS[problem].format(phrase), phrase, span)
    if axis == "matters" and mention.state == "every":
        return Question(
            "every_site", "The request is about every site. Which ones are meant?", phrase, span, axis
        )
    if axis is None or mention.state != ("ambiguous" if axis == "matters" else "unknown"):
        return None
    phrase = re.sub(r"['’]s$|(?<=s)['’]$", "", phrase)
    candidates = mention.candidates[:_MOST_CANDIDATES]
    if mention.state == "ambiguous":
        labels = " or ".join(policy.label(axis, key) for key in candidates)
        return Question("ambiguous_name", f"“{phrase}” could be {labels}.", phrase, span, axis, candidates)
    text = f"“{phrase}” is not a {AXIS_NOUNS[axis]} that this office knows."
    return Question("unknown_name", text, phrase, span, axis, candidates)
