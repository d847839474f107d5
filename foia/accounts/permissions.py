"""Who may do what. Actions call `require`; views say `@for_role`, which also keeps the page from others."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase

from foia.accounts.models import Role, User

Arguments = ParamSpec("Arguments")


class StaffRequest(HttpRequest):
    """For annotations: a request that has passed `for_role`."""

    user: User
    htmx: Any


def require(actor: User | None, role: Role) -> None:
    """No actor means the desk itself or its command line, which may do anything."""
    if actor is not None and not actor.holds(role):
        article = "a" if role == Role.SUPERVISOR else "an"
        raise PermissionDenied(f"Only {article} {role} can do this.")


def for_role(
    role: Role,
) -> Callable[
    [Callable[Concatenate[StaffRequest, Arguments], HttpResponseBase]], Callable[..., HttpResponseBase]
]:
    def guard(
        view: Callable[Concatenate[StaffRequest, Arguments], HttpResponseBase],
    ) -> Callable[..., HttpResponseBase]:
        @wraps(view)
        def guarded(
            request: StaffRequest, /, *args: Arguments.args, **kwargs: Arguments.kwargs
        ) -> HttpResponseBase:
            require(request.user, role)
            return view(request, *args, **kwargs)

        vars(guarded)["required_role"] = role
        return guarded

    return guard
