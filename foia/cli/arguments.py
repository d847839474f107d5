"""Argument types that several commands share."""

from argparse import ArgumentTypeError
from datetime import date

from directive.validation import iso_date


def date_argument(text: str) -> date:
    try:
        return iso_date(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None
