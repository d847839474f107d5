"""What a caller sends."""

from typing import Annotated, Any

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt, field_validator, model_validator

from intake.triage.submission import MAX_REQUEST_CHARACTERS, OptionalDate, StatedItem, Submission

MOST_ITEMS = 200
_EXAMPLE: Any = {"text": "Please send all emails about permits from 2024.", "received": "2025-03-04"}

Line = Annotated[str | None, Field(max_length=200)]
Received = Annotated[OptionalDate, Field(description="The day of receipt. If left out, today at the office.")]


class NewRequest(BaseModel):
    model_config = ConfigDict(json_schema_extra={"examples": [_EXAMPLE]})

    text: str = Field(description=f"The request as written, in up to {MAX_REQUEST_CHARACTERS:,} characters.")
    received: Received = None
    subject: Line = None
    external_reference: Line = None
    requester_name: Line = None
    requester_org: Line = None
    requester_email: Annotated[str | None, Field(max_length=254)] = None
    requester_address: Annotated[str | None, Field(max_length=2000)] = None
    fee_waiver: StrictBool | None = None

    @model_validator(mode="before")
    @classmethod
    def _date_is_not_misnamed(cls, body: Any) -> Any:
        """A date sent under another name would start the statutory clock today, unseen."""
        is_undated = isinstance(body, dict) and "received" not in body
        if is_undated and (unknown := sorted(body.keys() - cls.model_fields.keys())):
            raise ValueError(f"{unknown[0][:40]!r} is not a field, and `received` is missing")
        return body

    @field_validator("requester_email")
    @classmethod
    def _is_an_address(cls, address: str | None) -> str | None:
        try:
            if address:
                validate_email(address.strip())
        except ValidationError:
            raise ValueError("it is not an email address") from None
        return address


class CheckRequest(Submission):
    """Give `text` or `items`. With both, the items stand and the text is not read."""

    model_config = ConfigDict(json_schema_extra={"examples": [_EXAMPLE]})

    id: StrictInt | str | None = Field(default=None, description="Your own name for it, given back as it is.")
    received: Received = None
    items: Annotated[list[StatedItem] | None, Field(max_length=MOST_ITEMS)] = None
