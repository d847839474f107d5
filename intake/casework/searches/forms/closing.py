from typing import Any

from django import forms

from directive import wording
from directive.engine.outcomes import Meaning
from directive.fields import LinesField
from foia.ui.forms import lines
from intake.casework.cases.models import LONGEST_REFERENCE, Case
from intake.casework.searches import outcomes
from intake.casework.searches.actions.closing import ClosingAnswers
from intake.casework.searches.forms.result import as_answer, yes_or_no
from intake.casework.searches.models import ClosingKind, Search
from intake.casework.searches.outgoing import Outgoing


class ClosingAnswersForm(forms.Form):
    """Asks only what the case leaves open: for most duplicates, nothing."""

    shown = forms.CharField(widget=forms.HiddenInput)
    exemptions = LinesField(
        label="Exemptions cited",
        help_text="One a line. Needed if anything is withheld or redacted.",
        required=False,
    )
    fit_for_anyone = yes_or_no(
        "Who may have the newly found records?",
        "Anyone: they can be sent again to a later requester",
        "Only this requester, as the person or company they are about",
        "Choose one.",
    )
    note = forms.CharField(label="Note (optional)", widget=lines(2), required=False)

    def __init__(self, data: Any, outgoing: Outgoing) -> None:
        earlier = outgoing.case.closings.filter(kind=ClosingKind.ANSWERED).last()
        inherited = outcomes.exemptions_of(reuse.production for reuse in outgoing.reuses)
        initial = {
            "shown": outgoing.token,
            "exemptions": earlier.exemptions if earlier else inherited,
            # "Anyone" is never carried over, as the files may have changed.
            "fit_for_anyone": as_answer(False if earlier and earlier.fit_for_anyone is False else None),
        }
        super().__init__(data, initial=initial)
        self.searches = outgoing.done_searches
        asked = {f"outcome-{search.pk}": _outcome_field(search, outgoing) for search in self.searches}
        self.fields = asked | self.fields
        if not any(search.found for search in self.searches):
            del self.fields["fit_for_anyone"]
            if not outcomes.needs_exemptions(outgoing, outcomes.overall(outgoing, ())):
                del self.fields["exemptions"]

    def answer(self) -> ClosingAnswers:
        values = self.cleaned_data
        return ClosingAnswers(
            outcomes={search.pk: values[f"outcome-{search.pk}"] for search in self.searches},
            exemptions=values.get("exemptions", ()),
            fit_for_anyone=values.get("fit_for_anyone"),
            note=values["note"],
        )


def _outcome_field(search: Search, outgoing: Outgoing) -> forms.ChoiceField:
    files, policy = outgoing.files_of(search), outgoing.policy
    allowed = outcomes.allowed(search, files, policy)
    in_full = policy.outcome_for(Meaning.IN_FULL)
    why_not = in_full and outcomes.objection(in_full, search, files, policy)
    advice = f"Not released in full: {why_not}." if why_not and (search.found or not allowed) else ""
    if not allowed:
        advice += " None of the office's outcomes fits. Correct the search, or ask an admin to add one."
    return forms.ChoiceField(
        label=f"Legal outcome for {policy.label('custodians', search.custodian)}",
        help_text=advice.strip(),
        choices=[(outcome, wording.outcome(outcome)) for outcome in allowed],
        initial=outcomes.likeliest(search, files, policy),
        widget=forms.RadioSelect,
        error_messages={
            "required": "Choose one.",
            "invalid_choice": "The search's result and files no longer allow that outcome.",
        },
    )


class ReasonForm(forms.Form):
    reason = forms.CharField(label="Reason", widget=lines(3), error_messages={"required": "Give the reason."})


class WithdrawnForm(forms.Form):
    note = forms.CharField(label="How and when it was withdrawn (optional)", widget=lines(2), required=False)


class RepeatForm(forms.Form):
    first = forms.CharField(label="Reference of the open request", max_length=LONGEST_REFERENCE)
    same_requester = forms.BooleanField(
        label="They are from the same requester, though the names differ or are missing", required=False
    )
    note = forms.CharField(label="Note (optional)", widget=lines(2), required=False)

    def clean_first(self) -> Case:
        reference = self.cleaned_data["first"]
        if case := Case.objects.filter(reference=reference.upper()).first():
            return case
        raise forms.ValidationError(f"No request has the reference {reference}.")
