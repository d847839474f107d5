from typing import Any

from allauth.account.admin import EmailAddress
from allauth.mfa.admin import Authenticator
from allauth.socialaccount.admin import SocialAccount, SocialApp, SocialToken
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.contrib.auth.forms import AdminUserCreationForm
from django.contrib.auth.models import Group
from django.http import HttpRequest, HttpResponse

from foia.accounts import actions
from foia.accounts.models import User
from foia.audit.actions import writing
from foia.audit.audited_admin import AuditedAdmin, Snapshot

# allauth's own pages would show secrets, and change who can sign in with no event in the trail. Its models
# are imported from its admin modules above, so that they are registered by now.
admin.site.unregister([Group, Authenticator, EmailAddress, SocialAccount, SocialApp, SocialToken])


class NewUserForm(AdminUserCreationForm[User]):
    def clean_username(self) -> str:
        """Django's own check for a namesake depends on the database. `User.clean` has one that does not."""
        return str(self.cleaned_data["username"])


@admin.register(User)
class UserAdmin(AuditedAdmin[User], DjangoUserAdmin[User]):
    add_form = NewUserForm
    list_display = ["username", "first_name", "last_name", "email", "role", "is_active"]
    list_filter = ["role", "is_active"]
    fieldsets = [
        (None, {"fields": ["username", "password", "role", "is_active"]}),
        ("Person", {"fields": ["first_name", "last_name", "email"]}),
    ]
    add_fieldsets = [(None, {"fields": ["username", "email", "role", "password1", "password2"]})]
    hidden_from_trail = ["password", "last_login", "date_joined", "groups", "user_permissions"]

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
