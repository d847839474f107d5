"""Check JSON from outside, and say where it is wrong."""

import re
from datetime import date
from json import JSONDecodeError
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, TypeAdapter, ValidationError

Parsed = TypeVar("Parsed")


class InputError(ValueError):
    """Bad input. The message names the place and the cause."""


def iso_date(value: Any) -> date:
    """Stricter than pydantic's own, which takes a bare number for a timestamp."""
    if type(value) is date:
        return value
    if not isinstance(value, str) or not re.fullmatch(r"\d{4}-\d\d-\d\d", value.strip()):
        raise ValueError(f"{value!r} is not a date written as YYYY-MM-DD")
    try:
        return date.fromisoformat(value.strip())
    except ValueError as error:
        raise ValueError(f"{value!r} is not a real date: {error}") from None


IsoDate = Annotated[date, BeforeValidator(iso_date)]


def json_fault(error: JSONDecodeError) -> str:
    """The parser says what it expected; where it can be told, this says what it found instead."""
    before, rest = error.doc[: error.pos].strip(), error.doc[error.pos :].strip()
    if not before and not rest:
        return "it is empty"
    if rest.startswith("```"):
        return "remove the code fence (```)"
    if rest.startswith(("//", "/*", "#")):
        return "JSON allows no comments"
    if rest == "," or (before.endswith(",") and rest.startswith(("]", "}"))):
        return "remove the comma after the last value"
    if rest.startswith(("“", "”", "'")):
        return 'JSON needs straight double quotes (")'
    return error.msg


def parse(adapter: TypeAdapter[Parsed], data: Any, place: str = "") -> Parsed:
    try:
        return adapter.validate_python(data)
    except ValidationError as error:
        fault = error.errors()[0]
        path = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in fault["loc"])
        cause = fault["msg"].removeprefix("Value error, ")
        if fault["type"].startswith("date_") and isinstance(fault["input"], str):
            cause = f"{fault['input'][:40]!r} is not a real date written as YYYY-MM-DD"
        raise InputError(": ".join(filter(None, (place, path.lstrip("."), cause)))) from None
