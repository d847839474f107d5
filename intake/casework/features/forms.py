from typing import Any

from django import forms

from foia.ui.editing import EditingForm
from intake.casework.features.models import Feature

PURPOSES = {
    Feature.CUSTODIAN_LINKS: "Mail each order with a link, where its custodian answers with no account.",
    Feature.TRACKS: "Sort cases into simple, complex and expedited, and record requests for expedition.",
    Feature.BILLING: "Give each requester a fee category, and record invoices and payments.",
    Feature.SIGN_OFF: "A second person approves the files before they go out.",
    Feature.PUBLIC_LIBRARY: "Anyone can search and download what a supervisor has published.",
    Feature.PUBLIC_FORM: "Anyone can file a request, and follow it by a private link.",
    Feature.REQUESTER_PAGES: "Give the requester of any case a private link, even while the form is off.",
    Feature.PUBLIC_LOG: "Anyone can see each request's reference, dates, outcome and approved summary.",
}


class FeaturesForm(EditingForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for feature in Feature:
            self.fields[feature] = forms.BooleanField(
                label=feature.label, help_text=PURPOSES[feature], required=False
            )
