"""What the officer fills in for each kind of letter. Each field is an argument of that kind's facts."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from django import forms

from directive import wording
from directive.clocks import EventKind
from foia.ui.forms import LONGEST_REASON, DateField, lines
from intake.casework.cases.models import State
from intake.casework.letters.facts.notices import open_questions
from intake.casework.letters.facts.occasion import Occasion
from intake.casework.letters.facts.records import ReleasedRecords
from intake.casework.letters.forms.appeals import appeal_fields
from intake.casework.letters.forms.fees import estimate_fields, invoice_letter_fields
from intake.casework.letters.kinds import ABOUT_APPEALS, LetterKind
from intake.casework.letters.models import GONE_OUT

Fields = dict[str, forms.Field]


class DetailsForm(forms.Form):
    def __init__(self, data: Any, kind: LetterKind, occasion: Occasion) -> None:
        super().__init__(data)
        self.fields.update(_FIELDS[kind](occasion))

    @property
    def suggested(self) -> dict[str, Any]:
        return {name: field.initial for name, field in self.fields.items() if field.initial is not None}


def _text(label: str, **options: Any) -> forms.Field:
    return forms.CharField(label=label, widget=lines(3), max_length=LONGEST_REASON, **options)


def _acknowledgment(occasion: Occasion) -> Fields:
    clock = occasion.office.clock
    hint = "It becomes the due date." if clock and clock.promise_sets_date else "It moves no legal deadline."
    return {"promised": DateField(label="Date promised", required=False, help_text=f"Optional. {hint}")}


def _clarification(occasion: Occasion) -> Fields:
    asked, clock = open_questions(occasion.case), occasion.office.clock
    fields = {"question": _text("What is the requester asked?", initial=asked[-1].reason if asked else None)}
    if clock and clock.withdrawn_after_days and not any(entry.warned for entry in asked):
        label = f"Warn that {clock.withdrawn_after_days} days of silence withdraw the request"
        fields["warn"] = forms.BooleanField(label=label, required=False, initial=True)
    return fields


def _extension(occasion: Occasion) -> Fields:
    clock = occasion.office.clock
    entered = occasion.case.clock_entries.filter(kind=EventKind.EXTENDED, struck_out=False).last()
    hint = ""
    if entered:
        hint = "Leave it empty to give notice of the extension that is already on the clock."
    elif clock and clock.extension_days:
        hint = f"Leave it empty for the law's {clock.extension_days} {clock.counting} days."
    return {
        "reason": _text("Why is more time needed?", initial=entered and entered.reason),
        "until": DateField(label="New date", required=not hint, help_text=hint),
    }


def _referral(occasion: Occasion) -> Fields:
    case = occasion.case
    referrals = case.proposal.reading.reading.referrals if case.proposal else ()
    named = (case.decision and case.decision.referred_to) or (referrals[0].body if referrals else None)
    fields: Fields = {
        "holder": forms.CharField(label="Body that holds the records", max_length=300, initial=named)
    }
    if case.state != State.REFERRED:
        fields["part"] = _text("Which records?", help_text="The case stays open for the rest.")
    return fields


def _identity(occasion: Occasion) -> Fields:
    usual = (
        "A signed statement of your full name, address, and date and place of birth, with a copy of an "
        "official document that shows your photograph. If you act for somebody else, send their signed "
        "consent or other proof of your authority too."
    )
    hint = "Put it as your office's rules do. The clock runs on; a clarification can stop it."
    return {"proof": _text("What proof is needed?", initial=usual, help_text=hint)}


def _records(records: ReleasedRecords) -> Fields:
    case, fields = records.occasion.case, Fields()
    if records.withholdings:
        uncited = records.uncited
        kinds = (LetterKind.RE_RELEASE, LetterKind.INSTALMENT)
        last = case.letters.filter(kind__in=kinds, delivery__in=GONE_OUT).last()
        fields["exemptions"] = _text(
            "Exemptions" if uncited else "Further exemptions",
            required=bool(uncited),
            initial=last and last.details.get("exemptions"),
            help_text=f"One on each line. None is on file for {uncited}." if uncited else "One on each line.",
        )
    if records.can_be_enclosed:
        fields["enclose"] = _enclose("An email has them attached.")
    return fields


def _instalment(occasion: Occasion) -> Fields:
    """The same fields for every release, as which one it is can be changed on the form."""
    releases = list(occasion.case.releases.all())
    choices = [
        (one.number, f"{one}, {wording.day(occasion.office.day_of(one.created_at))}") for one in releases
    ]
    hint = "One on each line. Needed if a redacted file in it has none in the withholding index."
    return {
        "release": forms.TypedChoiceField(
            label="Goes with", choices=choices, coerce=int, initial=len(choices)
        ),
        "exemptions": _text("Exemptions", required=False, help_text=hint),
        "enclose": _enclose("An email has them attached, unless they are too many or too large."),
    }


def _enclose(hint: str) -> forms.Field:
    return forms.BooleanField(label="Enclose the files", required=False, initial=True, help_text=hint)


_FIELDS: Mapping[LetterKind, Callable[[Occasion], Fields]] = {
    LetterKind.ACKNOWLEDGMENT: _acknowledgment,
    LetterKind.CLARIFICATION: _clarification,
    LetterKind.EXTENSION: _extension,
    LetterKind.REFERRAL: _referral,
    LetterKind.FEE_ESTIMATE: estimate_fields,
    LetterKind.EXPEDITION: lambda occasion: {},
    LetterKind.FEE_WAIVER: lambda occasion: {},
    LetterKind.INVOICE: invoice_letter_fields,
    LetterKind.IDENTITY: _identity,
    LetterKind.RE_RELEASE: lambda occasion: _records(ReleasedRecords(occasion, earlier_only=True)),
    LetterKind.INSTALMENT: _instalment,
    LetterKind.FINAL_RESPONSE: lambda occasion: _records(ReleasedRecords(occasion)),
    **{kind: partial(appeal_fields, kind) for kind in ABOUT_APPEALS},
}
