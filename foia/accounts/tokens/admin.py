from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import pluralize

from foia.accounts.tokens import actions
from foia.accounts.tokens.models import Token


@admin.register(Token)
class TokenAdmin(admin.ModelAdmin[Token]):
    list_display = ["__str__", "name", "user", "role", "status", "issued_at", "last_used_at"]
    list_select_related = ["user"]
    search_fields = ["^start", "name", "user__username"]
    search_help_text = "To issue a token, run “foia token USERNAME” on the server."
    fields = ["start", "name", "user", "role", "status", "issued_at", "last_used_at", "revoked_at"]
    ordering = ["-pk"]
    actions = ["revoke"]

    def role(self, token: Token) -> str:
        return token.user.get_role_display()

    def status(self, token: Token) -> str:
        return "Revoked" if token.revoked_at else "In use" if token.user.is_active else "Its user is inactive"

    @admin.action(description="Revoke the selected tokens")
    def revoke(self, request: Any, tokens: QuerySet[Token]) -> None:
        count = sum(actions.revoke(token, actor=request.user) for token in tokens)
        self.message_user(request, f"Revoked {count} token{pluralize(count)}.")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Token | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Token | None = None) -> bool:
        """The trail names tokens, so they are revoked instead."""
        return False
