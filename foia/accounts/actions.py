from axes.utils import reset as reset_lockout
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session

from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import record, writing
from foia.audit.audited_admin import Snapshot
from foia.refusal import RefusedError


@writing()
def create_user(username: str, password: str, role: Role, *, actor: User | None, email: str = "") -> User:
    require(actor, Role.ADMIN)
    if namesake := User(username=username).namesake():
        raise RefusedError(f"There is already a user called {namesake}.")
    user = User.objects.create_user(username, email, password, role=role)
    record_new_user(user, actor=actor)
    return user


@writing()
def record_new_user(user: User, *, actor: User | None) -> None:
    summary = f"Added {user.username} as {user.role}"
    record("user.added", f"user:{user.pk}", summary, actor=actor, after={"role": user.role})


@writing()
def record_user_change(user: User, before: Snapshot | None, after: Snapshot | None, *, actor: User) -> None:
    require(actor, Role.ADMIN)
    if not User.objects.filter(role=Role.ADMIN, is_active=True).exists():
        raise RefusedError("The desk needs at least one active admin.")
    if before and before["is_active"] != user.is_active:
        sign_out_everywhere(user)
    verb = "changed" if before else "added"
    summary = f"{verb.capitalize()} the user {user.username}"
    record(f"user.{verb}", f"user:{user.pk}", summary, actor=actor, before=before, after=after)


def sign_out_everywhere(user: User, *, but: str | None = None) -> None:
    """Django only ignores an inactive user's sessions, which would work again on reactivation."""
    for session in Session.objects.exclude(pk=but or ""):
        if session.get_decoded().get(SESSION_KEY) == str(user.pk):
            session.delete()


@writing()
def record_password_change(user: User, *, actor: User | None) -> None:
    """A new password also ends a lock-out."""
    reset_lockout(username=user.username)
    record(
        "user.password_changed", f"user:{user.pk}", f"Changed the password of {user.username}", actor=actor
    )


@writing()
def record_sign_in(user: User, how: str) -> None:
    record("user.signed_in", f"user:{user.pk}", f"{user.username} signed in with {how}", actor=user)
