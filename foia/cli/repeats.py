"""foia repeats: which requests in a log had been asked before."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from heapq import nlargest
from pathlib import Path
from textwrap import shorten

from directive.engine.policy import Policy
from directive.folder import read_office
from directive.policy_json import parse_policy
from directive.text_files import read_json
from directive.validation import InputError
from directive.wording import counted, day, listed
from foia.cli.log_options import add_layout_options, guess_layout
from foia.cli.progress import progress_bar
from foia.locations import asset_dir
from intake.triage.reading.meaning import load_embedder, why_no_embedder
from intake.triage.repeats.groups import OFTEN, often_asked
from intake.triage.repeats.in_memory import MemoryIndex
from intake.triage.repeats.profile import profile_of
from intake.triage.repeats.ranking import CLEAR, Likeness, best
from priors.logs import Row, open_log, write_csv

_PAIRS_SHOWN, _GROUPS_SHOWN, _WIDTH = 5, 10, 100
_COLUMNS = ("reference", "received", "request")


@dataclass(frozen=True, slots=True)
class _Repeat:
    """The places of two rows that share records."""

    new: int
    earlier: int
    relation: str
    score: float
    shared: list[str]
    differs: list[str]


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="LOG", help="a CSV, TSV, xlsx, xls or ods file")
    parser.add_argument("--json", action="store_true", help="print one JSON line for each request")
    parser.add_argument("--csv", type=Path, metavar="FILE", help="write the pairs that share records")
    parser.add_argument(
        "--office", type=Path, metavar="DIR", help="an office folder, for its date order and fiscal year"
    )
    add_layout_options(parser)


def run(options: Namespace) -> int:
    dated, policy = _read_log(options)
    rows = [row for _, row in dated]
    if options.csv:
        _check_writable(options.csv, options.file)
    if problem := why_no_embedder():
        print(f"{problem} Requests are compared by their words alone.", file=sys.stderr)
    repeats: list[list[_Repeat]] = []
    for place, found in enumerate(_find(dated, policy)):
        if options.json:
            earlier = [{"reference": _name(rows[other]), **one.as_json()} for other, one in found]
            print(json.dumps({"reference": _name(rows[place]), "earlier": earlier}))
        if claimed := [(other, one) for other, one in found if one.is_claimed]:
            repeats.append(
                [_Repeat(place, at, one.relation, one.score, one.shared, one.differs) for at, one in claimed]
            )
    if options.csv:
        with options.csv.open("w", encoding="utf-8-sig", newline="") as file:
            write_csv(file, _table(rows, repeats))
    if not options.json:
        print(*_summary(rows, repeats, options.csv), sep="\n")
    return 0


def starter_policy() -> Policy:
    path = asset_dir("fixtures") / "starters" / "agency.json"
    return parse_policy(read_json(path), str(path))


def _read_log(options: Namespace) -> tuple[list[tuple[date, Row]], Policy]:
    """Its requests in order of receipt, and the rules by which their dates are read."""
    office = read_office(options.office).policy if options.office else None
    log = open_log(options.file)
    mapping = guess_layout(log, options, office.date_order if office else None)
    rows = log.read(mapping).rows
    if not rows:
        raise InputError(f"{log.name}: found no requests")
    if not any(row.has_description for row in rows):
        raise InputError(
            f"{log.name}: no request has a description; name its column with --column text=COLUMN"
        )
    if mapping.date_doubt:
        raise InputError(f"{log.name}: ambiguous dates: {mapping.date_doubt}; give --date-order MDY or DMY")
    policy = office or replace(starter_policy(), date_order=mapping.date_order or "MDY")
    return sorted(_dated(rows), key=lambda dated: dated[0]), policy


def _dated(rows: list[Row]) -> Iterator[tuple[date, Row]]:
    """An undated row stays beside the one above it."""
    days = [row.received or row.month for row in rows]
    latest = next(filter(None, days), date.today())
    for own, row in zip(days, rows, strict=True):
        latest = own or latest
        yield latest, row


def _check_writable(path: Path, log: Path) -> None:
    """Before the work, which may be long."""
    if path.exists() and path.samefile(log):
        raise InputError(f"{path}: that is the log itself; give another name for the pairs")
    try:
        path.open("a").close()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def _find(dated: list[tuple[date, Row]], policy: Policy) -> Iterator[list[tuple[int, Likeness]]]:
    profiles = []
    with progress_bar("Reading", len(dated)) as advance:
        for received, row in dated:
            text = row.text if row.has_description else ""
            profiles.append(profile_of(text, received, policy, row.reference))
            advance(1)
    index = MemoryIndex(profiles, load_embedder())
    with progress_bar("Comparing", len(dated)) as advance:
        for place, profile in enumerate(profiles):
            pairs = index.add(place, compare=bool(profile.text))
            yield best((other, Likeness.of(pair)) for other, pair in pairs)
            advance(1)


def _name(row: Row) -> str:
    return row.reference or f"{row.sheet} row {row.number}".lstrip()


def _table(rows: list[Row], repeats: list[list[_Repeat]]) -> Iterator[list[object]]:
    yield [*_COLUMNS, *(f"earlier {column}" for column in _COLUMNS), "relation", "shared", "differs"]
    for one in (one for found in repeats for one in found):
        both = (rows[one.new], rows[one.earlier])
        cells = [cell for row in both for cell in (_name(row), row.received, row.text)]
        yield [*cells, one.relation, one.shared, one.differs]


def _summary(rows: list[Row], repeats: list[list[_Repeat]], written: Path | None) -> Iterator[str]:
    if not repeats:
        yield f"None of {counted(len(rows), 'request')} seems to repeat an earlier one."
        return
    same = sum(any(one.relation == "same" for one in found) for found in repeats)
    yield (
        f"{len(repeats):,} of {counted(len(rows), 'request')} ({len(repeats) / len(rows):.0%}) "
        f"had been asked before: {same:,} in whole and {len(repeats) - same:,} in part."
    )
    yield "\nThe clearest pairs"
    for one in _clearest(repeats):
        yield from ("", _line(rows[one.new]), _line(rows[one.earlier]))
        yield _plain(f"    Shared: {'; '.join(one.shared)}")
        yield from (_plain(f"    Differs: {difference}") for difference in one.differs)
    clear = ((found[0].new, [one.earlier for one in found if one.score >= CLEAR]) for found in repeats)
    if groups := often_asked(clear):
        yield f"\nRecords asked for {OFTEN} times or more"
    shared = {found[0].new: found[0].shared for found in repeats}
    for group in groups[:_GROUPS_SHOWN]:
        yield _plain(f"\n  {len(group):,} times: {_excerpt(min((rows[at].text for at in group), key=len))}")
        yield _plain(f"    Shared: {'; '.join(shared[group[1]])}")
        yield _plain(f"    {listed((_name(rows[at]) for at in group), 5)}")
    if len(groups) > _GROUPS_SHOWN:
        yield f"\n  And {len(groups) - _GROUPS_SHOWN:,} more."
    where = f"Every pair is in {written}." if written else "--csv FILE writes every pair."
    yield f"\nThese are likenesses, for a person to check. {where}"


def _clearest(repeats: list[list[_Repeat]]) -> list[_Repeat]:
    """No row twice, so that one popular record does not fill the list."""
    chosen, seen = list[_Repeat](), set[int]()
    for found in nlargest(200, repeats, key=lambda found: found[0].score):
        if seen.isdisjoint(places := {found[0].new, *(one.earlier for one in found)}):
            chosen.append(found[0])
            seen |= places
    return chosen[:_PAIRS_SHOWN]


def _line(row: Row) -> str:
    when = f", {day(row.received)}" if row.received else ""
    return _plain(f"  {_name(row)}{when}: {_excerpt(row.text)}")


def _excerpt(text: str) -> str:
    return shorten(text, _WIDTH, placeholder=" ...")


def _plain(line: str) -> str:
    """A log's text must not steer the terminal."""
    return "".join(letter for letter in line if letter.isprintable() or letter == "\n")
