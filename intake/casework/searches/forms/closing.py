from typing import Any

from django import forms

from directive import wording
from directive.engine.outcomes import Meaning
from foia.ui.forms import LONGEST_REASON, lines
from intake.casework.cases.case_form import VersionedCaseForm
from intake.casework.cases.models import LONGEST_REFERENCE, Case
from intake.casework.exemptions.forms import add_exemption_fields, chosen_exemptions
from intake.casework.identity.status import is_for_own_records
from intake.casework.searches import outcomes
from intake.casework.searches.actions.closing import NEEDS_EXPLANATION, ClosingAnswers, is_web_address
from intake.casework.searches.forms.result import as_answer, yes_or_no
from intake.casework.searches.models import ClosingKind, Search
from intake.casework.searches.outgoing import Outgoing
from intake.casework.searches.withholding_index import exemptions_in

WITHOUT_SEARCH_PURPOSES = {
    ClosingKind.NOT_DESCRIBED: "The records could not be found from the description with reasonable effort.",
    ClosingKind.IMPROPER: "It is not a request under the office's rules: say, it only asks questions.",
    ClosingKind.NOT_AGENCY_RECORD: "What it asks for is not a record of this office under the law.",
    ClosingKind.FEES_UNPAID: "The requester has not agreed to the fees, or has not paid them.",
    ClosingKind.NO_REPLY: "The office asked a question that it needs answered, and has heard nothing.",
    ClosingKind.ALREADY_PUBLIC: "Anyone can already get the records, at an address that you give.",
    ClosingKind.NEITHER_CONFIRM_NOR_DENY: "Whether the records exist is itself exempt information.",
    ClosingKind.OTHER: "None of the other reasons fits.",
}


class ClosingAnswersForm(forms.Form):
    """Asks only what the case leaves open: for most duplicates, nothing."""

    shown = forms.CharField(widget=forms.HiddenInput)
    fit_for_anyone = yes_or_no(
        "Who may have the newly found records?",
        "Anyone: they can be sent again to a later requester",
        "Only this requester, as the person or company they are about",
        "Choose one.",
    )
    note = forms.CharField(label="Note (optional)", widget=lines(2), required=False)

    def __init__(self, data: Any, outgoing: Outgoing) -> None:
        earlier = outgoing.case.closings.filter(kind=ClosingKind.ANSWERED).last()
        is_private = is_for_own_records(outgoing.case) or (earlier and earlier.fit_for_anyone is False)
        # "Anyone" is never carried over, as the files may have changed.
        initial = {"shown": outgoing.token, "fit_for_anyone": as_answer(False if is_private else None)}
        super().__init__(data, initial=initial)
        self.searches, last = outgoing.done_searches, self.fields
        self.fields = {f"outcome-{search.pk}": _outcome_field(search, outgoing) for search in self.searches}
        found = any(search.found for search in self.searches)
        if found or outcomes.needs_exemptions(outgoing, outcomes.overall(outgoing, ())):
            inherited = outcomes.exemptions_of(reuse.production for reuse in outgoing.reuses)
            by_file = exemptions_in(outgoing.withholding_index)
            # An appeal may have overturned all that the earlier closing cited.
            carried = earlier.exemptions if earlier and _may_withhold(outgoing) else inherited
            cited = [one for one in carried if one not in by_file]
            hint = "Needed if anything is withheld or redacted."
            if by_file:
                hint = f"Any besides those in the withholding index: {'; '.join(by_file)}."
            is_all_cited = all(entry.recorded for entry in outgoing.withholding_index)
            add_exemption_fields(self, cited, hint, folded=is_all_cited)
        self.fields |= last
        if not found:
            del self.fields["fit_for_anyone"]

    def answer(self) -> ClosingAnswers:
        values = self.cleaned_data
        return ClosingAnswers(
            outcomes={search.pk: values[f"outcome-{search.pk}"] for search in self.searches},
            exemptions=chosen_exemptions(self),
            fit_for_anyone=values.get("fit_for_anyone"),
            note=values["note"],
        )


def _may_withhold(outgoing: Outgoing) -> bool:
    policy = outgoing.policy
    likely = [outcomes.likeliest(one, outgoing.files_of(one), policy) for one in outgoing.done_searches]
    return any(outcomes.may_hold_back(one, policy) for one in (*likely, outcomes.overall(outgoing, likely)))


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


class WithoutSearchForm(VersionedCaseForm):
    # Or the letter could say that no answer or payment has come, when one just has.
    watches = ("case.answered", "mail.replied", "case.payment_recorded")

    def __init__(self, data: Any, case: Case, kind: ClosingKind, address: str = "") -> None:
        super().__init__(data, case)
        if kind == ClosingKind.ALREADY_PUBLIC:
            self.fields["address"] = forms.CharField(
                label="Web address of the records",
                widget=forms.URLInput,
                initial=address,
                max_length=2000,
                error_messages={"required": "Give the address."},
            )
        is_needed = kind in NEEDS_EXPLANATION
        self.fields["explanation"] = forms.CharField(
            label="Explanation for the requester" + ("" if is_needed else " (optional)"),
            help_text="It follows the office's standard paragraph in the letter.",
            widget=lines(4),
            required=is_needed,
            max_length=LONGEST_REASON,
            error_messages={"required": "Tell the requester why."},
        )
        if kind == ClosingKind.NEITHER_CONFIRM_NOR_DENY:
            self.fields["explanation"].help_text += " It must read the same whether or not records exist."
            add_exemption_fields(self, (), "At least one.")
        elif kind in (ClosingKind.ALREADY_PUBLIC, ClosingKind.OTHER):
            add_exemption_fields(self, (), "Only if your law makes this an exemption.", folded=True)
        self.fields["note"] = forms.CharField(
            label="Internal note (optional)", widget=lines(2), required=False, max_length=LONGEST_REASON
        )

    def clean_address(self) -> str:
        if not is_web_address(address := self.cleaned_data["address"]):
            raise forms.ValidationError("Give the whole address, starting with https:// or http://.")
        return str(address)

    def details(self) -> dict[str, Any]:
        typed = {name: self.cleaned_data.get(name, "") for name in ("address", "explanation", "note")}
        return typed | {"exemptions": chosen_exemptions(self)}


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
