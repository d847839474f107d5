from base64 import b64encode
from typing import Any

from allauth.account.internal.decorators import login_stage_required
from allauth.mfa.adapter import get_adapter
from allauth.mfa.stages import AuthenticateStage
from allauth.mfa.totp.internal.auth import clear_totp_secret
from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.accounts.second_factor import actions
from foia.accounts.second_factor.forms import CodeForm, SetUpForm
from foia.accounts.sso.actions import is_connected
from foia.ui.forms import refusals_shown_on, render_form


def _enter_code(request: Any) -> HttpResponse:
    """The second step of signing in. Until it is passed, nobody is signed in."""
    stage = request._login_stage
    form = CodeForm(request, stage.login.user)
    if form.is_valid():
        form.save()
        response: HttpResponse = stage.exit()
        return response
    return render_form(request, "accounts/enter_code.html", form)


enter_code = login_stage_required(stage=AuthenticateStage.key, redirect_urlname="login")(_enter_code)


@for_role(Role.OFFICER)
def security(request: StaffRequest) -> HttpResponse:
    user, form = request.user, CodeForm(request, request.user)
    is_on = actions.has_second_factor(user)
    if is_on and form.is_valid():
        if request.POST.get("do") != "remove":
            return _show_codes(request, actions.renew_recovery_codes(user))
        actions.remove_second_factor(user, actor=user)
        messages.success(request, "Your second factor is removed.")
        return redirect("security")
    if not is_on and form.is_bound:
        return redirect("security")
    return render_form(
        request,
        "accounts/security.html",
        form,
        is_on=is_on,
        is_required=actions.needs_second_factor(user),
        codes_left=actions.recovery_codes_left(user),
        sso_name=settings.OIDC_ISSUER and settings.OIDC_NAME,
        is_connected=is_connected(user),
    )


@for_role(Role.OFFICER)
def set_up(request: StaffRequest) -> HttpResponse:
    user = request.user
    if actions.has_second_factor(user):
        return redirect("security")
    form = SetUpForm(request)
    if form.is_valid():
        with refusals_shown_on(form):
            codes = actions.add_second_factor(user, form.secret, session_key=request.session.session_key)
            clear_totp_secret(request)
            return _show_codes(request, codes)
    secret, adapter = form.secret, get_adapter()
    picture = b64encode(adapter.build_totp_svg(adapter.build_totp_url(user, secret)).encode()).decode()
    is_required = actions.needs_second_factor(user)
    return render_form(
        request,
        "accounts/set_up_second_factor.html",
        form,
        secret=secret,
        picture=picture,
        is_required=is_required,
    )


def _show_codes(request: StaffRequest, codes: list[str]) -> HttpResponse:
    """Only this once."""
    return render(request, "accounts/recovery_codes.html", {"codes": codes})
