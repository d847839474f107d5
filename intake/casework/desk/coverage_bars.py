"""Lay out a proposal's coverage as bars on one time scale."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from directive.engine.days import Window
from directive.engine.scope import AXES, NAME_LISTS, Axis

MOST_BARS = 12
# About how many characters of label fit across a whole bar.
CHARACTERS_ACROSS = 80


@dataclass(frozen=True)
class Segment:
    window: Window
    priors: list[str]
    left: float
    width: float

    @property
    def centre(self) -> float:
        return round(self.left + self.width / 2, 2)

    @property
    def label(self) -> str:
        full = ", ".join(self.priors) or "still to search"
        short = f"{len(self.priors)} priors" if len(self.priors) > 1 else full if self.priors else "search"
        return next(
            (text for text in (full, short) if len(text) + 2 <= self.width / 100 * CHARACTERS_ACROSS), ""
        )


@dataclass(frozen=True)
class Bar:
    cells: dict[Axis, list[str]]
    # Its subjects, numbers, people and search terms.
    names: list[str]
    segments: list[Segment]


@dataclass(frozen=True)
class CoverageChart:
    span: Window
    bars: list[Bar]
    not_drawn: int


def chart(strips: list[dict[str, Any]]) -> CoverageChart | None:
    if not strips:
        return None
    span = Window(
        min(_window(strip["stretches"][0]).first for strip in strips),
        max(_window(strip["stretches"][-1]).last for strip in strips),
    )

    def segment(stretch: dict[str, Any]) -> Segment:
        window = _window(stretch)
        left, width = (window.first - span.first).days / span.days, window.days / span.days
        # A gap of one day in ten years must still be seen.
        return Segment(
            window, stretch["priors"], round(min(100 * left, 99.4), 2), round(max(100 * width, 0.6), 2)
        )

    covered_first = sorted(strips, key=lambda strip: not any(one["priors"] for one in strip["stretches"]))
    bars = [
        Bar(
            {axis: strip[axis] for axis in AXES},
            [name for kind in NAME_LISTS for name in strip.get(kind, ())],
            [segment(one) for one in strip["stretches"]],
        )
        for strip in covered_first[:MOST_BARS]
    ]
    return CoverageChart(span, bars, len(strips) - len(bars))


def _window(stretch: dict[str, Any]) -> Window:
    return Window(date.fromisoformat(stretch["from"]), date.fromisoformat(stretch["to"]))
