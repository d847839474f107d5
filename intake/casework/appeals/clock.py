"""How long an office has to decide an appeal. It is counted on the office's own working days."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date

from directive.clocks import Regime, due_date
from directive.clocks.workdays import advance


@dataclass(frozen=True)
class AppealLaw:
    source: str
    working_days: int
    # The most that an extension may add. None if no limit is set.
    extension_days: int | None
    # Where a requester who is still not satisfied can go, for the decision letter.
    further_review: str


# California, Illinois and Texas have no appeal within the office.
LAWS: Mapping[str, AppealLaw] = {
    "us-federal": AppealLaw(
        "5 U.S.C. 552(a)(6)(A)(ii)",
        20,
        10,
        "You may ask a United States district court to review this decision, under 5 U.S.C. 552(a)(4)(B). "
        "The Office of Government Information Services offers mediation, which does not affect that right.",
    ),
    "us-ny": AppealLaw(
        "Public Officers Law 89(4)(a)",
        10,
        0,
        "You may ask a court to review this decision, under Article 78 of the Civil Practice Law and Rules.",
    ),
    "us-wa": AppealLaw(
        "The usual rule under RCW 42.56.520",
        2,
        None,
        "You may ask the superior court to review this decision, under RCW 42.56.550.",
    ),
    "uk": AppealLaw(
        "The code of practice under section 45",
        20,
        20,
        "You may complain to the Information Commissioner, under section 50 of the Freedom of "
        "Information Act 2000.",
    ),
}


def law_of(clock: Regime | None) -> AppealLaw | None:
    return LAWS.get(clock.key) if clock else None


def legal_due_date(clock: Regime | None, lodged_on: date) -> date | None:
    if not (clock and (law := law_of(clock))):
        return None
    return due_date(replace(clock, days=law.working_days, counting="working"), lodged_on, (), lodged_on).day


def latest_due_date(clock: Regime | None, lodged_on: date) -> date | None:
    """With the longest extension. None if there is no limit."""
    law, due = law_of(clock), legal_due_date(clock, lodged_on)
    if not (clock and law and due) or law.extension_days is None:
        return None
    return advance(replace(clock, counting="working"), due, law.extension_days)
