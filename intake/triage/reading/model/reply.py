"""The shape of a model's reply: the schema that it is sent, and the classes that it must parse into."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, get_args

from pydantic import BaseModel

from directive.engine.scope import AXES, Axis
from intake.triage.reading.result import Reading

SPARE_ENTRIES = 2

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


def list_sizes(offline: Reading) -> dict[str, int]:
    """How long each list may be: a little more than the offline reader needed.

    Small models repeat themselves until something stops them.
    """
    found = {
        field: max((sum(one.field == field for one in item.evidence) for item in offline.items), default=0)
        for field in (*AXES, "period")
    }
    found |= {"items": max(len(offline.items), 1), "elsewhere": len(offline.referrals)}
    return {name: count + SPARE_ENTRIES for name, count in found.items()}


def fills_a_list(reply: Reply, sizes: Mapping[str, int]) -> bool:
    """Whether the model may have had more to say about the scope than there was room for."""
    return len(reply.items) >= sizes["items"] or any(
        len(item.periods) >= sizes["period"] or any(len(item.on(axis)) >= sizes[axis] for axis in AXES)
        for item in reply.items
    )


def schema(
    keys: Mapping[Axis, Sequence[str]], bodies: Sequence[str], sizes: Mapping[str, int]
) -> dict[str, Any]:
    """Written out, because pydantic's own would take half of the prompt's room."""
    text, flag, day = {"type": "string"}, {"type": "boolean"}, {"type": ["string", "null"]}

    def values(axis: Axis) -> dict[str, Any]:
        key: dict[str, Any] = _choice(keys[axis])
        if axis in ("matters", "custodians"):
            key = {"anyOf": [key, {"type": "null"}]}
        return _list(_object(quote=text, key=key, exclude=flag), sizes[axis])

    item = _object(
        **{axis: values(axis) for axis in AXES},
        periods=_list(_object(quote=text, first=day, last=day, exclude=flag), sizes["period"]),
        limits=_list(text, SPARE_ENTRIES),
    )
    return _object(
        items=_list(item, sizes["items"]),
        elsewhere=_list(_object(quote=text, body=_choice(bodies)), min(len(bodies), sizes["elsewhere"])),
        problems=_list(_object(quote=text, kind=_choice(get_args(ProblemKind))), SPARE_ENTRIES),
    )


def _choice(options: Sequence[str]) -> dict[str, Any]:
    # Servers refuse an empty enum.
    return {"type": "string", "enum": list(options)} if options else {"type": "string"}


def _list(entry: Mapping[str, Any], most: int) -> dict[str, Any]:
    return {"type": "array", "items": entry, "maxItems": most}


def _object(**fields: Mapping[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
