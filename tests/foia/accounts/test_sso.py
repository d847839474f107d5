"""Against a real OpenID provider."""

import pytest
from django.test import Client
from django.urls import reverse

from foia.accounts.models import Role, User
from foia.accounts.sso.identity import Identity
from foia.audit.models import Event
from foia.ops import checkup
from foia.refusal import RefusedError
from tests.support.cases import PASSWORD
from tests.support.pages import words
from tests.support.services import free_port
from tests.support.sign_on import code_for, with_second_factor

ADA = {
    "preferred_username": "ada",
    "name": "Ada Brook",
    "email": "ada@office.example",
    "email_verified": True,
}

pytestmark = pytest.mark.usefixtures("office")


def who(client):
    return User.objects.filter(pk=client.session.get("_auth_user_id")).first()


def test_the_groups_give_the_role_at_each_sign_in(provider, admin):
    for groups, role in ((["staff", "it"], Role.ADMIN), (["leads"], Role.SUPERVISOR)):
        provider.sign_in(client := Client(), "1", groups=groups, **ADA)
        assert (str(who(client)), who(client).role, who(client).is_superuser) == (
            "Ada Brook",
            role,
            role == "admin",
        )
    assert "none of the desk's groups" in words(
        provider.sign_in(client := Client(), "1", groups=["x"], **ADA)
    )
    assert who(client) is None
    trail = Event.objects.filter(subject=f"user:{User.objects.get(username='ada').pk}")
    expected = ["added", "sso_connected", "signed_in", "changed", "signed_in", "sso_refused"]
    assert [event.action.removeprefix("user.") for event in trail] == expected


def test_the_last_admin_stays_one(provider, client):
    for groups in (["it"], ["staff"]):
        provider.sign_in(client, "1", groups=groups, **ADA)
    assert who(client).role == Role.ADMIN
    with pytest.raises(checkup.UnwellError, match="foia changepassword ada"):
        checkup.single_sign_on()


def test_a_verified_address_leads_to_its_user_whose_password_and_second_factor_stay(
    provider, officer, client
):
    User.objects.update(email="ADA@office.example")
    secret, _ = with_second_factor(officer)
    assert "Enter your code" in words(provider.sign_in(client, "1", groups=["staff"], **ADA))
    assert who(client) is None
    client.post(reverse("mfa_authenticate"), {"code": code_for(secret)})
    assert who(client) == officer
    assert who(client).check_password(PASSWORD)
    assert "single sign-on and a code from an app" in Event.objects.last().details["summary"]
    assert "already has your address" in words(provider.sign_in(Client(), "2", groups=["staff"], **ADA))


@pytest.mark.parametrize(
    "claims",
    [
        {"preferred_username": "admin"},
        {"preferred_username": "ADMIN", "email": "other@office.example", "email_verified": True},
        {"preferred_username": "ａdmín"},
        {"preferred_username": "аdmin"},  # with a Cyrillic letter
        {"email": "kim@office.example"},
        {"email": "kim@office.example", "email_verified": "false"},
        {"email": "\u212aim@office.example", "email_verified": True},  # the Kelvin sign lower-cases to k
    ],
)
def test_a_like_name_or_an_unverified_address_takes_over_nothing(provider, admin, client, claims):
    User.objects.update(email="kim@office.example")
    provider.sign_in(client, "9", groups=["staff"], **claims)
    assert who(client) is None or who(client).username.startswith("user-")
    assert not admin.socialaccount_set.exists()


def test_an_unverified_address_is_not_kept(provider, client):
    provider.sign_in(client, "1", groups=["staff"], **ADA | {"email_verified": False})
    assert who(client).email == ""


def test_with_no_groups_set_only_a_user_who_connects_gets_in(
    provider, supervisor, signed_in, settings, client
):
    settings.OIDC_GROUPS = dict.fromkeys(Role.values, ())
    assert "no account for this sign-on" in words(provider.sign_in(client, "1", **ADA))
    own = signed_in(supervisor)
    back = provider.approves(own.post(reverse("connect_sso")).context["address"], "1")
    assert "You can now sign in with" in words(own.get(back, follow=True))
    provider.sign_in(client, "1", **ADA)
    assert (who(client), who(client).role) == (supervisor, Role.SUPERVISOR)
    User.objects.update(is_active=False)
    assert "made inactive" in words(provider.sign_in(Client(), "1", **ADA))


def test_the_way_back_works_once_and_only_in_the_browser_that_set_out(provider, client):
    provider.knows("1", groups=["staff"], **ADA)
    back = provider.approves(client.get(reverse("sso"), {"next": "/priors/"}).url, "1")
    assert "failed, or took too long" in words(Client().get(back, follow=True))
    assert client.get(back).url == "/priors/"
    assert "failed, or took too long" in words(client.get(back, follow=True))


def test_a_password_works_while_the_provider_is_down(provider, admin, client, settings):
    settings.OIDC_ISSUER = f"http://127.0.0.1:{free_port()}"
    assert "is not answering" in words(client.get(reverse("sso"), follow=True))
    client.post(reverse("login"), {"username": "admin", "password": PASSWORD})
    assert who(client) == admin
    with pytest.raises(checkup.UnwellError, match="FOIA_OIDC_ISSUER"):
        checkup.single_sign_on()


def test_claims_are_joined_only_for_one_person_and_one_address(settings):
    settings.OIDC_GROUPS_CLAIM, settings.OIDC_GROUPS = (
        "realm.roles",
        {"officer": ["a"], "supervisor": [], "admin": []},
    )
    token = {"iss": "one", "sub": "1", "email": "ada@office.example"}
    userinfo = {"sub": "1", "realm": {"roles": ["a"]}, "email": "else@office.example", "email_verified": True}
    identity = Identity.from_tokens({"id_token": token, "userinfo": userinfo})
    assert (identity.role, identity.verified_email) == (Role.OFFICER, "")
    assert identity.key != Identity(token | {"iss": "another"}).key
    with pytest.raises(RefusedError):
        Identity.from_tokens({"id_token": token, "userinfo": {"sub": "2"}})
