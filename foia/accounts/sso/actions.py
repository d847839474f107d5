"""From a person at the provider to a user of the desk."""

from allauth.socialaccount.models import SocialAccount
from django.conf import settings

from foia.accounts.actions import record_new_user, sign_out_everywhere
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.accounts.sso.identity import PROVIDER_ID, Identity, roles_come_from_groups
from foia.audit.actions import record, writing
from foia.refusal import RefusedError

_HOW_TO_CONNECT = (
    "If it is yours, sign in with its password and connect it under Security. If not, ask an admin."
)


def is_connected(user: User) -> bool:
    return bool(SocialAccount.objects.filter(user=user).exists())


@writing()
def admit(identity: Identity) -> SocialAccount:
    """Their account, with the role that their groups now give. A first visit may add the user."""
    role = identity.role
    if role is None and roles_come_from_groups():
        raise RefusedError(f"{settings.OIDC_NAME} lists you in none of the desk's groups. Ask an admin.")
    account = _account_of(identity) or _link(_existing_user(identity) or _new_user(identity, role), identity)
    if not account.user.is_active:
        raise RefusedError("Your account on the desk has been made inactive. Ask an admin.")
    if role:
        _follow_groups(account.user, role)
    return account


@writing()
def connect(user: User, identity: Identity) -> None:
    """For a user who has just proved to be both."""
    account = _account_of(identity)
    if account and account.user != user:
        raise RefusedError("That sign-on already belongs to another user of the desk.")
    if account is None:
        if is_connected(user):
            raise RefusedError("You are already connected to another sign-on. An admin can disconnect it.")
        _link(user, identity, actor=user)


@writing()
def disconnect(user: User, *, actor: User) -> None:
    require(actor, Role.ADMIN)
    if SocialAccount.objects.filter(user=user).delete()[0]:
        sign_out_everywhere(user)
        summary = f"Disconnected {user.username} from single sign-on"
        record("user.sso_disconnected", f"user:{user.pk}", summary, actor=actor)


@writing()
def record_refusal(identity: Identity, reason: str) -> None:
    account = _account_of(identity)
    subject, name = (
        (f"user:{account.user_id}", account.user.username) if account else ("sso", identity.username)
    )
    record("user.sso_refused", subject, f"Refused a sign-on as {name}", actor=None, after={"reason": reason})


def _account_of(identity: Identity) -> SocialAccount | None:
    return SocialAccount.objects.filter(provider=PROVIDER_ID, uid=identity.key).select_related("user").first()


def _existing_user(identity: Identity) -> User | None:
    """Only by an address that the provider has verified, and never by a name."""
    users = [
        user
        for user in User.objects.exclude(email="")
        if user.email.isascii() and user.email.lower() == identity.email
    ]
    if users and not (identity.verified_email and len(users) == 1 and not is_connected(users[0])):
        raise RefusedError(f"An account on the desk already has your address. {_HOW_TO_CONNECT}")
    return next(iter(users), None)


def _new_user(identity: Identity, role: Role | None) -> User:
    if role is None:
        raise RefusedError(
            "The desk has no account for this sign-on. If you have a password, sign in with it and connect "
            "it under Security. If not, ask an admin."
        )
    if User(username=identity.username).namesake():
        raise RefusedError(f"An account on the desk already has your name. {_HOW_TO_CONNECT}")
    first, last = identity.names
    # An unverified address is not kept: its real owner would later be led into this account.
    user = User.objects.create_user(
        identity.username, identity.verified_email, first_name=first, last_name=last, role=role
    )
    record_new_user(user, actor=None)
    return user


def _link(user: User, identity: Identity, *, actor: User | None = None) -> SocialAccount:
    summary = f"Connected {user.username} to single sign-on"
    after = {"issuer": identity.text("iss"), "subject": identity.text("sub")}
    record("user.sso_connected", f"user:{user.pk}", summary, actor=actor, after=after)
    return SocialAccount.objects.create(user=user, provider=PROVIDER_ID, uid=identity.key)


def _follow_groups(user: User, role: Role) -> None:
    other_admins = User.objects.filter(role=Role.ADMIN, is_active=True).exclude(pk=user.pk)
    if user.role == role or (user.is_admin and not other_admins.exists()):
        return
    before, user.role = user.role, role
    user.save()
    summary = f"Made {user.username} {role}, by their groups"
    record(
        "user.changed", f"user:{user.pk}", summary, actor=None, before={"role": before}, after={"role": role}
    )
