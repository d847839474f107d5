"""The `clock` key of a policy: a preset's key, or a whole regime."""

from collections.abc import Iterator
from dataclasses import fields, replace
from typing import Any

from pydantic import TypeAdapter

from directive import wording
from directive.clocks import PRESETS, Regime
from directive.engine.policy import Policy
from directive.validation import InputError, parse

_REGIME = TypeAdapter(Regime)


def parse_clock(setting: Any, policy: Policy, place: str) -> Regime | None:
    """The clock runs in the office's time zone."""
    if setting is None:
        return None
    if isinstance(setting, str) and setting not in PRESETS:
        raise InputError(f"{place}: clock: {setting!r} is not one of {', '.join(PRESETS)}")
    regime = PRESETS[setting] if isinstance(setting, str) else parse(_REGIME, setting, f"{place}: clock")
    return replace(regime, time_zone=policy.time_zone)


def clock_as_json(clock: Regime | None) -> Any:
    return clock and _REGIME.dump_python(clock, mode="json")


def clock_changes(before: Regime | None, after: Regime) -> str:
    """What an admin changed, in words that can follow "because". Empty if nothing."""
    if before is None or before.key != after.key:
        return f"the office now counts by {after.law} ({after.name})"
    return wording.listed(_differences(before, after), most=5)


def _differences(before: Regime, after: Regime) -> Iterator[str]:
    for closes, opens, verb in ((after, before, "became"), (before, after, "is no longer")):
        for holiday in sorted(set(closes.added_holidays) - set(opens.added_holidays)):
            yield f"{wording.day(holiday.day)} ({holiday.name}) {verb} a holiday"
        for day in sorted(set(opens.removed_days) - set(closes.removed_days)):
            yield f"{wording.day(day)} {verb} a holiday"
        for name in sorted(set(opens.removed_holidays) - set(closes.removed_holidays)):
            yield f"{name} {verb} a holiday"
    if before.cutoff != after.cutoff:
        yield (
            f"the cut-off hour became {after.cutoff:%H:%M}"
            if after.cutoff
            else "the cut-off hour was removed"
        )
    if before.time_zone != after.time_zone:
        yield f"the time zone became {after.time_zone}"
    told = {"added_holidays", "removed_days", "removed_holidays", "cutoff", "time_zone"}
    if any(
        getattr(before, one.name) != getattr(after, one.name)
        for one in fields(Regime)
        if one.name not in told
    ):
        yield "the rules for counting changed"
