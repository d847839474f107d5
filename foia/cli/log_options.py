"""The options that correct a guess at a log's layout, for each command that reads a log."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace, _ArgumentGroup

from directive.engine.policy import DateOrder
from priors.logs import FIELDS, Log, Mapping


def add_layout_options(parser: ArgumentParser) -> _ArgumentGroup:
    guess = parser.add_argument_group("correcting a guess")
    guess.add_argument(
        "--sheet", action="append", default=[], metavar="NAME", help="read it; may be repeated"
    )
    guess.add_argument("--header-row", type=int, metavar="N", help="the header's row, or 0 for none")
    guess.add_argument(
        "--column",
        action="append",
        default=[],
        type=_column_argument,
        metavar="FIELD=COLUMN",
        help=f"a heading, a letter, or nothing for no column; FIELD is one of {', '.join(FIELDS)}",
    )
    guess.add_argument("--date-order", type=str.upper, choices=("MDY", "DMY", "YMD"))
    return guess


def guess_layout(log: Log, options: Namespace, office_date_order: DateOrder | None) -> Mapping:
    return log.guess(
        office_date_order=office_date_order,
        sheets=options.sheet,
        header_row=options.header_row,
        columns=dict(options.column),
        date_order=options.date_order,
    )


def _column_argument(text: str) -> tuple[str, str]:
    field, equals, column = text.partition("=")
    if not equals or field not in FIELDS:
        raise ArgumentTypeError(f"{text!r} is not FIELD=COLUMN, with FIELD one of {', '.join(FIELDS)}")
    return field, column.strip()
