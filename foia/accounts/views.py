"""Django's password pages, each change audited."""

from typing import Any

from allauth.account.internal.flows.login import perform_password_login
from allauth.account.models import Login
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout, views
from django.http import HttpResponse
from django.urls import reverse_lazy

from foia.accounts.actions import record_password_change
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.accounts.second_factor.actions import has_second_factor
from foia.audit.actions import writing


class SignIn(views.LoginView):
    template_name = "accounts/login.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(sso_name=settings.OIDC_ISSUER and settings.OIDC_NAME, **context)

    def form_valid(self, form: Any) -> HttpResponse:
        """allauth takes over, and asks for the user's second factor if they have one."""
        login = Login(user=form.get_user(), redirect_url=self.get_success_url())
        # Otherwise whoever was signed in here would stay so, and no code would be asked for.
        if self.request.user.is_authenticated and has_second_factor(login.user):
            logout(self.request)
        response: HttpResponse = perform_password_login(self.request, {}, login)
        return response


class AuditsPassword:
    request: Any
    template_name: str | None = "accounts/new_password.html"

    def form_valid(self, form: Any) -> HttpResponse:
        with writing():
            response: HttpResponse = super().form_valid(form)  # type: ignore[misc]
            record_password_change(form.user, actor=form.user)
        messages.success(self.request, "Your password is changed.")
        return response


class ChangePassword(AuditsPassword, views.PasswordChangeView):
    success_url = reverse_lazy("queue")


class ChooseNewPassword(AuditsPassword, views.PasswordResetConfirmView):
    success_url = reverse_lazy("login")


class AskForReset(views.PasswordResetView):
    template_name = "accounts/reset.html"
    subject_template_name = "accounts/reset_subject.txt"
    email_template_name = "accounts/reset_mail.txt"
    success_url = reverse_lazy("login")

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(can_mail=bool(settings.EMAIL_HOST), **context)

    def form_valid(self, form: Any) -> HttpResponse:
        if not settings.EMAIL_HOST:
            return self.form_invalid(form)
        messages.info(
            self.request, "If that is a user's address, a link is on its way. If none comes, ask an admin."
        )
        return super().form_valid(form)


@for_role(Role.OFFICER)
def stay_signed_in(request: StaffRequest) -> HttpResponse:
    """Any request restarts the idle time; this one does nothing else."""
    return HttpResponse(status=204)
