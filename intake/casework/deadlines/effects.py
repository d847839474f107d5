"""Each kind of clock entry in plain words, and what it does under a given law."""

from collections.abc import Mapping

from directive.clocks import EventKind, Regime

NAMES: Mapping[str, str] = {
    EventKind.EXTENDED: "Extended the time",
    EventKind.PROMISED: "Promised a date",
    EventKind.CLARIFICATION_ASKED: "Asked for clarification",
    EventKind.CLARIFICATION_ANSWERED: "The requester clarified",
    EventKind.FEE_ASKED: "Sent a fee notice",
    EventKind.FEE_SETTLED: "The fee was settled",
    EventKind.COMMERCIAL: "A commercial or recurrent requester",
}
NO_EFFECT = "does not move the deadline"
_CLARIFICATION = {
    "nothing": (NO_EFFECT, "ends the wait"),
    "pause": ("pauses the clock", "ends the pause"),
    "pause_once": ("pauses the clock, the first time only", "ends the pause"),
    "restart": ("stops the clock until the answer", "restarts the clock from day 1"),
}


def effects(clock: Regime) -> dict[EventKind, str]:
    """The kinds that an officer may enter under this clock."""
    asked, answered = _CLARIFICATION[clock.clarification]
    fee_asked, fee_settled = _CLARIFICATION["pause" if clock.fee_pauses else "nothing"]
    fixed = f"adds {clock.extension_days} {clock.counting} days, or runs " if clock.extension_days else ""
    found = {
        EventKind.EXTENDED: f"{fixed}to the date named",
        EventKind.PROMISED: "it becomes the due date" if clock.promise_sets_date else NO_EFFECT,
        EventKind.CLARIFICATION_ASKED: asked,
        EventKind.CLARIFICATION_ANSWERED: answered,
        EventKind.FEE_ASKED: fee_asked,
        EventKind.FEE_SETTLED: fee_settled,
    }
    if clock.commercial_days:
        found[EventKind.COMMERCIAL] = f"allows {clock.commercial_days} {clock.counting} days"
    return found
