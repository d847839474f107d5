import pytest
from django.core.cache import cache
from django.test import Client
from django.urls import reverse

from foia.accounts.second_factor.actions import has_second_factor
from foia.audit.models import Event
from foia.cli import main
from tests.support.cases import PASSWORD
from tests.support.pages import words
from tests.support.routes import routes
from tests.support.sign_on import code_for, with_second_factor

pytestmark = pytest.mark.usefixtures("office")


def sign_in(user, code=None, *, at="login", client=None):
    client = client or Client()
    client.post(reverse(at), {"username": user.username, "password": PASSWORD, "next": "/priors/"})
    if code:
        client.post(reverse("mfa_authenticate"), {"code": code})
    return client


def is_in(client):
    return client.get("/").status_code == 200


def test_setting_up_survives_a_reload_and_ends_other_sessions(officer):
    here, elsewhere, page = sign_in(officer), sign_in(officer), reverse("set_up_second_factor")
    secret = here.get(page).context["secret"]
    here.get(page)
    assert here.post(page, {"code": "nope"}).status_code == 422
    assert len(here.post(page, {"code": code_for(secret)}).context["codes"]) == 10
    assert (is_in(here), is_in(elsewhere)) == (True, False)
    assert Event.objects.last().action == "user.second_factor_added"


@pytest.mark.parametrize("at", ["login", "admin:login"])
def test_a_password_alone_opens_nothing(admin, at):
    secret, _ = with_second_factor(admin)
    client = sign_in(admin, at=at)
    assert (is_in(client), client.get("/admin/").status_code) == (False, 302)
    assert client.post(reverse("mfa_authenticate"), {"code": code_for(secret)}).url == "/priors/"
    assert Event.objects.last().details["summary"] == "admin signed in with a password and a code from an app"


def test_signing_in_over_a_colleague_asks_for_the_code_too(officer, admin, colleague):
    _, codes = with_second_factor(admin)
    client = sign_in(admin, codes[0], client=sign_in(officer))
    assert client.get("/").context["user"] == admin
    assert sign_in(colleague, client=client).get("/").context["user"] == colleague


def test_each_code_works_once_in_any_process(officer):
    secret, recovery_codes = with_second_factor(officer)
    for code in (code_for(secret), recovery_codes[0]):
        assert is_in(sign_in(officer, code))
        cache.clear()
        assert not is_in(sign_in(officer, code))


def test_wrong_codes_count_towards_the_lock_out(officer):
    secret, _ = with_second_factor(officer)
    waiting = sign_in(officer)
    for _ in range(5):
        sign_in(officer, "wrong")
    assert "Too many failed" in words(waiting.post(reverse("mfa_authenticate"), {"code": code_for(secret)}))
    assert not is_in(waiting)


@pytest.mark.parametrize("rule", ["required", "with-password"])
def test_where_one_is_required_nothing_else_opens_first(admin, settings, rule):
    client, settings.SECOND_FACTOR = sign_in(admin), rule
    for address in ("/", "/admin/", "/api/openapi.json", reverse("password_change"), reverse("security")):
        assert client.get(address).url == reverse("set_up_second_factor")
    assert client.post(reverse("logout")).url == reverse("login")


def test_removing_it_or_renewing_the_codes_takes_a_code(officer):
    _, codes = with_second_factor(officer)
    client, page = sign_in(officer, codes[0]), reverse("security")
    assert "That code is wrong" in words(client.post(page, {"do": "remove", "code": "wrong"}))
    new = client.post(page, {"do": "renew", "code": codes[1]}).context["codes"]
    assert not is_in(sign_in(officer, codes[2]))
    client.post(page, {"do": "remove", "code": new[0]})
    assert not has_second_factor(officer)


def test_an_admin_or_the_command_line_removes_a_lost_one(officer, admin, signed_in):
    for user in (officer, admin):
        with_second_factor(user)
    values = {"username": "officer", "role": "officer", "is_active": "on", "remove_second_factor": "on"}
    signed_in(admin).post(reverse("admin:accounts_user_change", args=[officer.pk]), values)
    assert main(["reset-mfa", "admin"]) == 0
    assert [event.actor for event in Event.objects.filter(action="user.second_factor_removed")] == [
        admin,
        None,
    ]
    assert is_in(sign_in(officer))


def test_none_of_allauths_own_pages_is_served():
    theirs = ("/admin/account/", "/admin/mfa/", "/admin/socialaccount/")
    assert [
        at for _, at, view in routes() if view.__module__.startswith("allauth") or at.startswith(theirs)
    ] == []
