"""Scopes, dates, dispositions and outcomes in plain words. No Django."""

from calendar import monthrange
from collections.abc import Iterable, Mapping
from datetime import date

from directive.engine.days import Window
from directive.engine.names import as_written, names
from directive.engine.policy import Policy
from directive.engine.scope import AXIS_NOUNS, Axis, Box, Cells

DISPOSITION_NAMES: Mapping[str, str] = {
    "DUPLICATE": "Already searched",
    "PARTIAL": "Partly searched",
    "NO_REUSE_PRIOR": "Searched but not reusable",
    "DISTINCT": "New search",
}
DATE_ORDERS = {
    "MDY": "Month first: 03/04 is 4 March",
    "DMY": "Day first: 03/04 is 3 April",
    "YMD": "Year first: 2025/03/04 is 4 March",
}
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)


def listed(names: Iterable[str], most: int | None = None) -> str:
    """ "A, B and C", or past `most` names, "A, B and 7 more"."""
    shown = list(names)
    if most and len(shown) > most + 1:
        shown[most:] = [f"{len(shown) - most:,} more"]
    return f"{', '.join(shown[:-1])} and {shown[-1]}" if len(shown) > 1 else "".join(shown)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def outcome(status: str) -> str:
    return status.replace("_", " ").capitalize()


def day(when: date) -> str:
    return f"{when.day} {_MONTHS[when.month - 1][:3]} {when.year}"


def period(window: Window) -> str:
    return day(window.first) if window.days == 1 else f"{day(window.first)} to {day(window.last)}"


def round_period(window: Window) -> str:
    """As people say it, with whole years and months left whole: "2023 to June 2024"."""
    first, last = window.first, window.last
    opens_year, ends_year = (first.month, first.day) == (1, 1), (last.month, last.day) == (12, 31)
    in_years = first.year != last.year or (opens_year and ends_year)

    def edge(when: date, is_whole_month: bool, is_whole_year: bool) -> str:
        month = f"{_MONTHS[when.month - 1]} {when.year}"
        if is_whole_year and in_years:
            return str(when.year)
        return month if is_whole_month and window.days > 1 else f"{when.day} {month}"

    start = edge(first, first.day == 1, opens_year)
    end = edge(last, last.day == monthrange(last.year, last.month)[1], ends_year)
    if first == date.min:
        return f"{end} and earlier"
    return start if start == end else f"{start} to {end}"


def terms(policy: Policy, axis: Axis, keys: Iterable[str], most: int | None = None) -> str:
    """The labels of some keys, or "every topic" when they are the whole of a long vocabulary."""
    chosen, in_use = set(keys), policy.in_use[axis]
    if 3 < len(in_use) <= len(chosen) and all(term.key in chosen for term in in_use):
        # Retiring the one term that a search left out must not make that search read as complete.
        retired = (term.key for term in policy.terms[axis].values() if term.retired)
        is_all = all(policy.successor(axis, key) in chosen for key in retired)
        return f"every {'' if is_all else 'current '}{AXIS_NOUNS[axis]}"
    return listed(sorted(policy.label(axis, key) for key in chosen), most)


def sites(policy: Policy, cells: Cells, most: int | None = None) -> str:
    """Its matters and its subjects."""
    if not cells.subjects:
        return terms(policy, "matters", cells.matters, most)
    labels = sorted(policy.label("matters", key) for key in cells.matters)
    # A subject that has become one of its matters is named once.
    known = (policy.terms["matters"][key] for key in cells.matters if key in policy.terms["matters"])
    others = cells.subjects - names(name for term in known for name in (term.label, *term.aliases))
    return listed([*labels, *as_written(others)], most)


def selectors(cells: Cells) -> list[str]:
    """A phrase for each selector that narrows these cells."""
    phrases = (
        ("numbered", as_written(cells.documents)),
        ("of", as_written(cells.people)),
        ("containing", [f"“{term}”" for term in as_written(cells.keywords)]),
    )
    return [f"{lead} {' or '.join(names)}" for lead, names in phrases if names]


def box(policy: Policy, scope: Box) -> str:
    def named(axis: Axis) -> str:
        return terms(policy, axis, scope.cells.on(axis))

    records = " ".join((named("record_types"), *selectors(scope.cells)))
    return (
        f"{sites(policy, scope.cells)}: {records}, about {named('topics')}, "
        f"held by {named('custodians')}, {period(scope.window)}"
    )
