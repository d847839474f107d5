from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP
from django.conf import settings

from foia.accounts.actions import sign_out_everywhere
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import record, writing
from foia.refusal import RefusedError


def has_second_factor(user: User) -> bool:
    return bool(Authenticator.objects.filter(user=user, type=Authenticator.Type.TOTP).exists())


def needs_second_factor(user: User) -> bool:
    rule: str = settings.SECOND_FACTOR
    return rule == "required" or (rule == "with-password" and user.has_usable_password())


def recovery_codes_left(user: User) -> int:
    codes = Authenticator.objects.filter(user=user, type=Authenticator.Type.RECOVERY_CODES).first()
    return len(codes.wrap().get_unused_codes()) if codes else 0


@writing()
def add_second_factor(user: User, secret: str, *, session_key: str | None) -> list[str]:
    """Returns the recovery codes. Other sessions end, as none of them has shown this factor."""
    if has_second_factor(user):
        raise RefusedError("You already have a second factor.")
    TOTP.activate(user, secret)
    sign_out_everywhere(user, but=session_key)
    record(
        "user.second_factor_added",
        f"user:{user.pk}",
        f"Added a second factor for {user.username}",
        actor=user,
    )
    return _new_codes(user)


@writing()
def renew_recovery_codes(user: User) -> list[str]:
    record(
        "user.recovery_codes_renewed",
        f"user:{user.pk}",
        f"New recovery codes for {user.username}",
        actor=user,
    )
    return _new_codes(user)


@writing()
def remove_second_factor(user: User, *, actor: User | None) -> bool:
    """False if they had none. Where one is required, they must set up another before doing anything else."""
    if actor != user:
        require(actor, Role.ADMIN)
    if not Authenticator.objects.filter(user=user).delete()[0]:
        return False
    if actor != user:
        sign_out_everywhere(user)
    summary = f"Removed the second factor of {user.username}"
    record("user.second_factor_removed", f"user:{user.pk}", summary, actor=actor)
    return True


def _new_codes(user: User) -> list[str]:
    Authenticator.objects.filter(user=user, type=Authenticator.Type.RECOVERY_CODES).delete()
    return list(RecoveryCodes.activate(user).get_unused_codes())
