"""A request as a program hands it over: a line of a .jsonl file, or the body of an API call."""

import re
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, TypeAdapter

from directive.engine.fill import UnknownTermError, check_keys
from directive.engine.policy import Policy
from directive.engine.scope import NAME_LISTS, Axis, Item
from directive.priors_json import Names
from directive.validation import InputError, IsoDate, parse
from intake.triage.reading.result import Reading, ReadItem

MAX_REQUEST_CHARACTERS = 1_000_000

Keys = Annotated[list[str], BeforeValidator(lambda keys: [] if keys in (None, "") else keys)]
OptionalDate = Annotated[IsoDate | None, BeforeValidator(lambda day: None if day == "" else day)]


class StatedItem(BaseModel):
    # A misspelt field would otherwise be filled with a default, and widen or shift the scope unseen.
    model_config = ConfigDict(extra="forbid")

    matters: Keys = []
    topics: Keys = []
    custodians: Keys = []
    record_types: Keys = []
    window_from: OptionalDate = None
    window_to: OptionalDate = None
    exclude: dict[Axis, Keys] | None = None
    subjects: Names = []
    documents: Names = []
    people: Names = []
    keywords: Names = []
    limits: Keys = []
    # Printed items carry this. It is accepted so that they can be given back.
    assumed: list[str] | None = None

    def item(self) -> Item:
        return Item(
            tuple(self.matters),
            tuple(self.topics),
            tuple(self.custodians),
            tuple(self.record_types),
            self.window_from,
            self.window_to,
            {axis: tuple(keys) for axis, keys in (self.exclude or {}).items()},
            (),
            *(tuple(getattr(self, kind)) for kind in NAME_LISTS),
        )


class Submission(BaseModel):
    received: OptionalDate = None
    text: str | None = None
    items: list[StatedItem] | None = None


_SUBMISSION = TypeAdapter(Submission)


def parse_submission(data: Any) -> Submission:
    if not isinstance(data, dict):
        raise InputError("expected an object with text or items")
    return parse(_SUBMISSION, data)


def check_text(text: str | None) -> str:
    """The text of a request, with the two things that no database or terminal can hold replaced."""
    if not text or not text.strip():
        raise InputError("text: the request is empty")
    if len(text) > MAX_REQUEST_CHARACTERS:
        raise InputError(f"text: {len(text):,} characters; the limit is {MAX_REQUEST_CHARACTERS:,}")
    return text.replace("\0", "\ufffd").encode("utf-8", "replace").decode()


def without_turns(words: str) -> str:
    """Less the characters that turn the direction of writing, which would spill into the words around."""
    return re.sub("[\u202a-\u202e\u2066-\u2069]", "", words)


def reading_of_items(items: list[StatedItem], policy: Policy) -> Reading:
    for index, stated in enumerate(items):
        if stated.assumed is not None and not (stated.matters or stated.subjects):
            # A program that does not know of subjects drops them, and the default matter is another request.
            raise InputError(
                f"items[{index}].matters: a printed item needs its matters or its subjects; give both back"
            )
        try:
            check_keys(stated.item(), policy)
        except UnknownTermError as error:
            raise InputError(f"items[{index}].{error}") from None
    return Reading("form", tuple(ReadItem(stated.item(), limits=tuple(stated.limits)) for stated in items))
