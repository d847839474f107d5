from typing import Any

from allauth.account.admin import EmailAddress
from allauth.mfa.admin import Authenticator
from allauth.socialaccount.admin import SocialAccount, SocialApp, SocialToken
from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.contrib.auth.models import Group
from django.http import HttpRequest, HttpResponse

from foia.accounts import actions
from foia.accounts.models import User
from foia.accounts.second_factor.actions import has_second_factor, remove_second_factor
from foia.accounts.sso.actions import disconnect, is_connected
from foia.accounts.views import SignIn
from foia.audit.actions import writing
from foia.audit.audited_admin import AuditedAdmin, Snapshot

# allauth's own pages would show secrets, and change who can sign in with no event in the trail. Its models
# are imported from its admin modules above, so that they are registered by now.
admin.site.unregister([Group, Authenticator, EmailAddress, SocialAccount, SocialApp, SocialToken])
# The admin's own sign-in page would ask for no second factor.
admin.site.login = SignIn.as_view()  # type: ignore[method-assign,assignment]


class NewUserForm(AdminUserCreationForm[User]):
    def clean_username(self) -> str:
        """Django's own check for a namesake depends on the database. `User.clean` has one that does not."""
        return str(self.cleaned_data["username"])


class ChangeUserForm(UserChangeForm[User]):
    remove_second_factor = forms.BooleanField(
        required=False, help_text="For a lost phone. Be sure that it is they who are asking."
    )
    disconnect_sso = forms.BooleanField(
        label="Disconnect single sign-on",
        required=False,
        help_text="So that another can be connected. To keep somebody out, make them inactive.",
    )


@admin.register(User)
class UserAdmin(AuditedAdmin[User], DjangoUserAdmin[User]):
    form = ChangeUserForm
    add_form = NewUserForm
    list_display = ["username", "first_name", "last_name", "email", "role", "is_active"]
    list_filter = ["role", "is_active"]
    fieldsets = [
        (None, {"fields": ["username", "password", "role", "is_active"]}),
        ("Person", {"fields": ["first_name", "last_name", "email"]}),
    ]
    add_fieldsets = [(None, {"fields": ["username", "email", "role", "password1", "password2"]})]
    hidden_from_trail = ["password", "last_login", "date_joined", "groups", "user_permissions"]

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        fieldsets: list[Any] = list(super().get_fieldsets(request, obj))
        tests = {"remove_second_factor": has_second_factor, "disconnect_sso": is_connected}
        if offered := [name for name, applies in tests.items() if obj and applies(obj)]:
            fieldsets.append(("Signing in", {"fields": offered}))
        return fieldsets

    def save_model(self, request: Any, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if form.cleaned_data.get("remove_second_factor"):
            remove_second_factor(obj, actor=request.user)
        if form.cleaned_data.get("disconnect_sso"):
            disconnect(obj, actor=request.user)

    def record_change(self, request: Any, row: User, before: Snapshot | None, after: Snapshot | None) -> None:
        actions.record_user_change(row, before, after, actor=request.user)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """The trail names users, so they are made inactive instead."""
        return False

    @writing()
    def user_change_password(self, request: Any, id: str, form_url: str = "") -> HttpResponse:
        response = super().user_change_password(request, id, form_url)
        if request.method == "POST" and response.status_code == 302:
            actions.record_password_change(User.objects.get(pk=id), actor=request.user)
        return response
