"""The shape of a model's reply: the schema that it is sent, and the classes that it must parse into."""

from collections.abc import Mapping
from typing import Any, Literal, get_args

from pydantic import BaseModel, Field

from directive.engine.scope import AXES, NAME_LISTS, Axis, NameList

# The key for "every office".
EVERY = "*"
# Checking takes time for each entry, and a small model may repeat itself until it is cut off.
MOST_ENTRIES = 200

ProblemKind = Literal[
    "ambiguous_name",
    "bad_dates",
    "unknown_event",
    "unknown_office",
    "every_site",
    "own_records",
    "special_copy",
    "private_name",
]


def _entries() -> Any:
    return Field(default_factory=list, max_length=MOST_ENTRIES)


class Value(BaseModel):
    quote: str
    key: str
    exclude: bool = False


class Period(BaseModel):
    quote: str
    first: str | None = None
    last: str | None = None
    exclude: bool = False


class ReplyItem(BaseModel):
    words: list[str] = _entries()
    matters: list[Value] = _entries()
    topics: list[Value] = _entries()
    custodians: list[Value] = _entries()
    record_types: list[Value] = _entries()
    subjects: list[str] = _entries()
    documents: list[str] = _entries()
    people: list[str] = _entries()
    keywords: list[str] = _entries()
    periods: list[Period] = _entries()
    limits: list[str] = _entries()

    def on(self, axis: Axis) -> list[Value]:
        values: list[Value] = getattr(self, axis)
        return values

    def named(self, kind: NameList) -> list[str]:
        quotes: list[str] = getattr(self, kind)
        return quotes


class Elsewhere(BaseModel):
    quote: str
    body: str


class Problem(BaseModel):
    quote: str
    kind: ProblemKind


class Reply(BaseModel):
    items: list[ReplyItem] = Field(max_length=MOST_ENTRIES)
    elsewhere: list[Elsewhere] = _entries()
    problems: list[Problem] = _entries()
    requester: list[str] = _entries()
    asks_nothing: list[str] = _entries()
    not_understood: list[str] = _entries()


def _list(entry: Mapping[str, Any]) -> dict[str, Any]:
    return {"type": "array", "items": entry}


def _object(**fields: Mapping[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}


_TEXT, _FLAG = {"type": "string"}, {"type": "boolean"}
_QUOTES = _list(_TEXT)

# Written out, as pydantic's own would take half of the prompt's room. It keeps to what every server takes:
# no sizes, no nulls, and none of an office's keys, which may hold characters that an enum may not.
SCHEMA = _object(
    items=_list(
        _object(
            words=_QUOTES,
            **dict.fromkeys(AXES, _list({"$ref": "#/$defs/term"})),
            **dict.fromkeys(NAME_LISTS, _QUOTES),
            periods=_list(_object(quote=_TEXT, first=_TEXT, last=_TEXT, exclude=_FLAG)),
            limits=_QUOTES,
        )
    ),
    elsewhere=_list(_object(quote=_TEXT, body=_TEXT)),
    problems=_list(_object(quote=_TEXT, kind=_TEXT | {"enum": list(get_args(ProblemKind))})),
    requester=_QUOTES,
    asks_nothing=_QUOTES,
    not_understood=_QUOTES,
) | {"$defs": {"term": _object(quote=_TEXT, key=_TEXT, exclude=_FLAG)}}
