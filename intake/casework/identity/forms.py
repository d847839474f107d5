from typing import Any

from django import forms

from directive.in_force import in_force
from foia.ui.forms import LONGEST_REASON, DateField, lines
from intake.casework.cases.case_form import VersionedCaseForm
from intake.casework.cases.models import Case
from intake.casework.identity.models import IdentityStatus

_FINDINGS = {
    IdentityStatus.VERIFIED: "Verified: they are the person concerned, or act for them",
    IdentityStatus.NOT_PROVED: "Not proved: the files go on waiting",
    IdentityStatus.TO_CHECK: "It is for their own records, and their identity is still to be checked",
    IdentityStatus.NOT_OWN_RECORDS: "It is not for their own records",
}


class IdentityCheckForm(VersionedCaseForm):
    watches = ("case.identity_checked",)

    status = forms.TypedChoiceField(
        label="What you found",
        choices=list(_FINDINGS.items()),
        coerce=IdentityStatus,
        widget=forms.RadioSelect,
        error_messages={"required": "Choose one."},
    )
    checked_on = DateField(label="Date")
    note = forms.CharField(
        label="The proof that you saw, or your reason",
        help_text="Name the kind of document. Do not copy its number.",
        widget=lines(3),
        max_length=LONGEST_REASON,
        required=False,
    )

    def __init__(self, data: Any, case: Case) -> None:
        super().__init__(data, case, checked_on=max(in_force().today(), case.received_on))
