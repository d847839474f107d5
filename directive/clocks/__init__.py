"""Statutory response clocks. Pure: the caller says what day it is."""

from directive.clocks.counting import Due, due_date
from directive.clocks.events import ClockEvent, EventKind
from directive.clocks.holiday_lists import Holiday
from directive.clocks.regimes import PRESETS, Regime
from directive.clocks.workdays import holidays_of

__all__ = ["PRESETS", "ClockEvent", "Due", "EventKind", "Holiday", "Regime", "due_date", "holidays_of"]
