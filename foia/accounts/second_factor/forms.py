from typing import Any

from allauth.mfa.base.forms import AuthenticateForm
from allauth.mfa.totp.forms import ActivateTOTPForm
from axes.handlers.proxy import AxesProxyHandler
from django import forms
from django.contrib.auth.signals import user_login_failed
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from foia.accounts.models import User
from foia.audit.actions import writing

WRONG = "That code is wrong, or has been used. Wait for the next, and check the phone's clock."


def _code_field(label: str, help_text: str = "") -> forms.CharField:
    typing = {"autocomplete": "one-time-code", "inputmode": "numeric"}
    return forms.CharField(label=label, help_text=help_text, max_length=20, widget=forms.TextInput(typing))


class SetUpForm(ActivateTOTPForm):  # type: ignore[misc]
    code = _code_field("The code that the app shows")

    def __init__(self, request: HttpRequest) -> None:
        # Always bound at first, or allauth would make a new key, and a reload would spoil the one scanned.
        super().__init__(request.POST, user=request.user)
        self.is_bound = request.method == "POST"


class CodeForm(AuthenticateForm):  # type: ignore[misc]
    """allauth remembers wrong and used codes in one process's memory. Here the database does too."""

    code = _code_field("Code", "Six digits from your authenticator app, or one of your recovery codes.")

    def __init__(self, request: HttpRequest, user: User) -> None:
        super().__init__(request.POST if request.method == "POST" else None, user=user)
        self.request = request

    def clean_code(self) -> str:
        credentials = {"username": self.user.username}
        if not AxesProxyHandler.is_allowed(self.request, credentials):
            raise forms.ValidationError("Too many failed sign-ins. Wait, and then try again.")
        try:
            with writing():
                code: str = super().clean_code()
                self._use_up(code)
        except forms.ValidationError as error:
            user_login_failed.send(__name__, credentials=credentials, request=self.request)
            raise forms.ValidationError(WRONG) if error.code == "incorrect_code" else error from None
        return code

    def _use_up(self, code: str) -> None:
        # A recovery code is ticked off by allauth, in the database.
        if self.authenticator.type != self.authenticator.Type.TOTP:
            return
        data: dict[str, Any] = self.authenticator.data
        digest = salted_hmac("used code", "".join(filter(str.isalnum, code))).hexdigest()
        if digest in data.get("used", ()):
            raise forms.ValidationError(WRONG)
        # No more than three are good at one time.
        data["used"] = [*data.get("used", ()), digest][-3:]
        self.authenticator.save(update_fields=["data"])
