"""Argument types that several commands share."""

from argparse import ArgumentTypeError
from datetime import date

from directive.validation import iso_date


def date_argument(text: str) -> date:
    try:
        return iso_date(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def port_argument(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)
