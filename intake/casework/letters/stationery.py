"""All that an office lays down about its letters. It is stored, and exported, in this shape."""

from itertools import chain
from typing import Annotated, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from intake.casework.letters import standard_texts
from intake.casework.letters.fees import FeeCategory, FeeSchedule
from intake.casework.letters.kinds import LetterKind
from intake.casework.letters.placeholders import body_faults, subject_faults
from intake.casework.letters.plain_text import tidy
from intake.casework.searches.models import ClosingKind

LONGEST_SUBJECT, LONGEST_PASSAGE, LONGEST_TEMPLATE = 200, 4_000, 20_000
# Tidied before it is measured, or a blank would pass, be stored empty, and never load again.
Text = Annotated[str, BeforeValidator(lambda text: tidy(text) if isinstance(text, str) else text)]


class Template(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    subject: Text = Field(min_length=1, max_length=LONGEST_SUBJECT)
    body: Text = Field(max_length=LONGEST_TEMPLATE)


class Stationery(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    letterhead: Text = Field(default="", max_length=LONGEST_PASSAGE)
    appeal: Text = Field(default=standard_texts.APPEAL, min_length=1, max_length=LONGEST_PASSAGE)
    # Only those that the office has reworded.
    templates: dict[LetterKind, Template] = {}
    closings: dict[ClosingKind, Annotated[Text, Field(min_length=1, max_length=LONGEST_PASSAGE)]] = {}
    fees: FeeSchedule | None = None
    # None until the office changes them: see letters.fee_categories.
    fee_categories: tuple[FeeCategory, ...] | None = None

    @model_validator(mode="after")
    def _check_fee_categories(self) -> Self:
        categories = self.fee_categories or ()
        if len({category.key for category in categories}) < len(categories):
            raise ValueError("fee_categories: two have the same key")
        if sum(category.is_default for category in categories) > 1:
            raise ValueError("fee_categories: only one can be the default")
        return self

    @model_validator(mode="after")
    def _check_placeholders(self) -> Self:
        for kind, template in self.templates.items():
            for fault in chain(subject_faults(template.subject), body_faults(kind, template.body)):
                raise ValueError(f"templates.{kind}: {fault}")
        return self

    @model_validator(mode="after")
    def _check_closings(self) -> Self:
        for kind in self.closings.keys() - standard_texts.CLOSINGS.keys():
            raise ValueError(f"closings.{kind}: only a closing without a search has a paragraph")
        return self

    def closing_paragraph(self, kind: ClosingKind) -> str:
        return self.closings.get(kind) or standard_texts.CLOSINGS[kind]

    def template(self, kind: LetterKind) -> Template:
        subject, body = standard_texts.TEMPLATES[kind]
        return self.templates.get(kind) or Template(subject=subject, body=body)
