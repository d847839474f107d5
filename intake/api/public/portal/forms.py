from typing import Any

from django import forms

from foia.ui.forms import LONGEST_REASON, lines
from intake.api.public.portal.actions.filing import Filing
from intake.api.public.portal.limits import LONGEST_REQUEST
from intake.api.public.portal.progress import offered_special_requests
from intake.casework.outsiders.links import new_token
from intake.casework.searches.models import AppealSubject
from intake.casework.tracks.models import RequestKind

GROUNDS = {
    RequestKind.FEE_WAIVER: (
        "Why should we waive any fee?",
        "Say how the public would gain from these records.",
    ),
    RequestKind.EXPEDITION: (
        "Why is it urgent?",
        "By sending this, you certify that it is true and correct to the best of your knowledge and belief.",
    ),
}


class LongTextField(forms.CharField):
    """It has no `maxlength`, as a browser would silently cut what is pasted in."""

    def __init__(
        self, label: str, *, rows: int, longest: int = LONGEST_REASON, empty: str = "", **kwargs: Any
    ):
        """`empty` is the error for leaving it so. Without one, it may be."""
        messages = {"required": empty}
        super().__init__(
            label=label, widget=lines(rows), required=bool(empty), error_messages=messages, **kwargs
        )
        self.longest = longest

    def to_python(self, value: Any) -> str:
        text = (super().to_python(value) or "").replace("\r\n", "\n").replace("\0", "\ufffd")
        if len(text) > self.longest:
            raise forms.ValidationError(
                f"This has {len(text):,} characters, and we can take {self.longest:,} here. "
                "Shorten it, or send it another way."
            )
        return text


def _input(purpose: str, kind: type[forms.TextInput | forms.EmailInput] = forms.TextInput) -> forms.Widget:
    return kind({"autocomplete": purpose})


class DescriptionForm(forms.Form):
    text = LongTextField(
        "What records do you want?",
        rows=7,
        longest=LONGEST_REQUEST,
        empty="Describe the records that you want.",
        help_text="Say what kind of records, what or whom they are about, and from which dates.",
    )
    visit = forms.CharField(widget=forms.HiddenInput, required=False, initial=new_token)
    only_the_rest = forms.BooleanField(widget=forms.HiddenInput, required=False)

    def clean_visit(self) -> str:
        """A short one could be guessed, and the requester's link with it."""
        visit: str = self.cleaned_data["visit"]
        return visit if len(visit) >= 32 else new_token()


class RequestForm(DescriptionForm):
    name = forms.CharField(
        label="Your name (optional)", max_length=200, required=False, widget=_input("name")
    )
    organisation = forms.CharField(
        label="Organisation (optional)", max_length=200, required=False, widget=_input("organization")
    )
    email = forms.EmailField(
        label="Email address",
        max_length=254,
        required=False,
        widget=_input("email", forms.EmailInput),
        error_messages={"invalid": "Enter an email address such as name@example.org."},
    )
    address = LongTextField("Postal address", rows=3, longest=2_000, help_text="Only if you have no email.")
    is_about_them = forms.BooleanField(
        label="These records are about me",
        required=False,
        help_text="We will ask you to prove who you are before you get them.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["address"].widget.attrs["autocomplete"] = "street-address"
        self.kinds = offered_special_requests()
        for kind in self.kinds:
            self.fields[kind] = LongTextField(GROUNDS[kind][0], rows=3, help_text=GROUNDS[kind][1])

    def special_requests(self) -> list[tuple[RequestKind, forms.BoundField]]:
        return [(kind, self[kind]) for kind in self.kinds]

    def clean(self) -> None:
        if self.cleaned_data.get("email") == "" and self.cleaned_data.get("address") == "":
            self.add_error("email", "Give an email address or a postal address, so that we can answer you.")

    def filing(self) -> Filing:
        values = self.cleaned_data
        plain = ("visit", "text", "name", "organisation", "email", "address", "is_about_them")
        return Filing(
            **{name: values[name] for name in plain},
            grounds={kind: values[kind] for kind in self.kinds if values[kind]},
            asks_only_for_rest=values["only_the_rest"],
        )


class QuestionAnswerForm(forms.Form):
    answer = LongTextField("Your answer", rows=5, empty="Type your answer.")
    question = forms.CharField(widget=forms.HiddenInput, required=False)


class WithdrawalForm(forms.Form):
    reason = LongTextField("Anything that you want to tell us (optional)", rows=3)


class RequesterAppealForm(forms.Form):
    against = forms.TypedChoiceField(
        label="What are you appealing against?",
        choices=AppealSubject,
        coerce=AppealSubject,
        widget=forms.RadioSelect,
        error_messages={"required": "Choose what you are appealing against."},
    )
    grounds = LongTextField("Why are you appealing?", rows=8, empty="Say why you are appealing.")

    def __init__(self, data: Any, offered: list[AppealSubject]) -> None:
        super().__init__(data, initial={"against": offered[0]} if len(offered) == 1 else {})
        # Only what is shown is narrowed, so that a stale page gets the action's plainer refusal.
        self.fields["against"].widget.choices = [(one.value, one.label) for one in offered]


class GroundsForm(forms.Form):
    def __init__(self, data: Any, kind: RequestKind) -> None:
        super().__init__(data)
        label, hint = GROUNDS[kind]
        self.fields["grounds"] = LongTextField(label, rows=6, empty="Give your reasons.", help_text=hint)


class LostLinkForm(forms.Form):
    reference = forms.CharField(
        label="Reference",
        max_length=200,
        help_text="It is in the subject of our emails and letters.",
        error_messages={"required": "Enter the reference of your request."},
    )
    email = forms.EmailField(
        label="Email address",
        widget=_input("email", forms.EmailInput),
        error_messages={"required": "Enter the email address that you gave us."},
    )
