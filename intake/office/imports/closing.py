"""How a row ended: by its closing words, unless the person importing says otherwise."""

from collections.abc import Mapping

from directive import wording
from directive.engine.policy import Policy
from priors.logs import Outcome, Row
from priors.logs.outcomes import phrase_key


def choices(policy: Policy) -> dict[str, str]:
    return {
        Outcome.UNKNOWN.value: "Not known: ask when it is verified",
        **{status: wording.outcome(status) for status in policy.release_status},
        Outcome.CLOSED_WITHOUT_SEARCH.value: "Closed without a search",
        Outcome.STILL_OPEN.value: "Still open",
    }


def guessed(row: Row, policy: Policy) -> str:
    if row.outcome in choices(policy):
        return row.outcome.value
    return policy.outcome_for(row.outcome.value) or Outcome.UNKNOWN.value


def outcome_of(row: Row, chosen: Mapping[str, str], policy: Policy) -> str:
    """`chosen` is by phrase_key, and the empty phrase stands for the rows that have none."""
    outcome = chosen.get(phrase_key(row.closing_words))
    if row.is_open and not row.closing_words:
        return Outcome.STILL_OPEN
    return outcome if outcome and outcome in choices(policy) else guessed(row, policy)
