import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from foia.accounts.actions import create_user
from foia.accounts.models import Role, User
from intake.casework.cases.actions.opening import assign
from tests.support.admin_forms import submit
from tests.support.cases import PASSWORD, partial_case
from tests.support.pages import words

pytestmark = pytest.mark.usefixtures("office")


def page_of(user):
    return reverse("admin:accounts_user_change", args=[user.pk])


def test_no_two_names_differ_only_in_case(admin, officer, signed_in):
    create_user("élise", PASSWORD, Role.OFFICER, actor=None)
    client, refusal = signed_in(admin), "There is already a user called élise"
    new = {"username": "Élise", "role": "officer", "password1": PASSWORD, "password2": PASSWORD}
    assert refusal in words(client.post(reverse("admin:accounts_user_add"), new))
    assert refusal in words(submit(client, page_of(officer), username="Élise"))
    with pytest.raises(CommandError, match=refusal):
        call_command("createsuperuser", "--noinput", username="Élise", email="e@example.org")


def test_names_that_were_alike_already_can_still_be_edited(admin, officer, signed_in):
    twin = User.objects.create_user("Officer")
    assert submit(signed_in(admin), page_of(twin), role="supervisor").status_code == 302


def test_a_sign_in_from_before_deactivation_stays_ended(admin, officer, signed_in):
    old, client = signed_in(officer), signed_in(admin)
    submit(client, page_of(officer), is_active=[])
    submit(client, page_of(officer), is_active="on")
    assert User.objects.get(pk=officer.pk).is_active
    assert (old.get("/").status_code, client.get("/").status_code) == (302, 200)


def test_deactivating_leads_to_the_users_open_cases(admin, officer, signed_in):
    theirs, other, client = partial_case(), partial_case(), signed_in(admin)
    assign(theirs, officer, actor=officer)
    page = client.get(submit(client, page_of(officer), is_active=[]).url)
    assert "still has 1 open case" in words(page)
    assert 'href="/?tab=open&amp;assignee=officer"' in page.text
    listed = words(client.get("/?tab=open&assignee=officer"))
    assert (theirs.reference in listed, other.reference in listed) == (True, False)
