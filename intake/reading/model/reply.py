"""The shape of a model's reply: the schema that it is sent, and the classes that it must parse into."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, get_args

from pydantic import BaseModel

from directive.engine.scope import AXES, Axis

# Small models repeat themselves until something stops them.
MAX_ITEMS = 20
MAX_ENTRIES = 3

ProblemKind = Literal["ambiguous_name", "bad_dates", "unknown_event", "every_site"]


class Value(BaseModel):
    quote: str
    key: str | None
    exclude: bool


class Period(BaseModel):
    quote: str
    first: str | None
    last: str | None
    exclude: bool


class ReplyItem(BaseModel):
    matters: list[Value]
    topics: list[Value]
    custodians: list[Value]
    record_types: list[Value]
    periods: list[Period]
    limits: list[str]

    def on(self, axis: Axis) -> list[Value]:
        values: list[Value] = getattr(self, axis)
        return values


class Elsewhere(BaseModel):
    quote: str
    body: str


class Problem(BaseModel):
    quote: str
    kind: ProblemKind


class Reply(BaseModel):
    items: list[ReplyItem]
    elsewhere: list[Elsewhere]
    problems: list[Problem]


def schema(keys: Mapping[Axis, Sequence[str]], bodies: Sequence[str]) -> dict[str, Any]:
    """Written out, because pydantic's own would take half of the prompt's room."""
    text, flag, day = {"type": "string"}, {"type": "boolean"}, {"type": ["string", "null"]}

    def values(axis: Axis) -> dict[str, Any]:
        key: dict[str, Any] = _choice(keys[axis])
        if axis in ("matters", "custodians"):
            key = {"anyOf": [key, {"type": "null"}]}
        return _list(_object(quote=text, key=key, exclude=flag), len(keys[axis]) + 1)

    item = _object(
        **{axis: values(axis) for axis in AXES},
        periods=_list(_object(quote=text, first=day, last=day, exclude=flag), MAX_ENTRIES),
        limits=_list(text, MAX_ENTRIES),
    )
    return _object(
        items=_list(item, MAX_ITEMS),
        elsewhere=_list(_object(quote=text, body=_choice(bodies)), len(bodies)),
        problems=_list(_object(quote=text, kind=_choice(get_args(ProblemKind))), MAX_ENTRIES),
    )


def _choice(options: Sequence[str]) -> dict[str, Any]:
    # Servers refuse an empty enum.
    return {"type": "string", "enum": list(options)} if options else {"type": "string"}


def _list(entry: Mapping[str, Any], most: int) -> dict[str, Any]:
    return {"type": "array", "items": entry, "maxItems": most}


def _object(**fields: Mapping[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
