"""The `clock` key of a policy: a preset's key, or a whole regime."""

from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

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
