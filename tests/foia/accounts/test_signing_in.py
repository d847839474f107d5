import re
from datetime import timedelta
from io import StringIO

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from foia.accounts.models import Role, User
from foia.audit.models import Event
from tests.support.cases import PASSWORD, partial_case
from tests.support.pages import words

NEW = "a quite different phrase"

pytestmark = pytest.mark.usefixtures("office")


def sign_in(client, password=PASSWORD, **options):
    return client.post(reverse("login"), {"username": "officer", "password": password}, **options)


def test_five_failures_lock_out_that_user_at_that_address(client, officer):
    for _ in range(5):
        sign_in(client, "wrong")
    locked = sign_in(client)
    assert locked.status_code == 429
    assert "Wait 15 minutes" in words(locked)
    assert sign_in(client, REMOTE_ADDR="127.0.0.2").status_code == 302


def test_a_mailed_link_sets_a_new_password_once_and_ends_a_lock_out(client, officer, settings, mailoutbox):
    settings.EMAIL_HOST = "localhost"
    User.objects.update(email="officer@example.org")
    for _ in range(5):
        sign_in(client, "wrong")
    client.post(reverse("password_reset"), {"email": "officer@example.org"})
    link = re.search(r"http://\S+", mailoutbox[0].body)[0]
    client.post(client.get(link).url, {"new_password1": NEW, "new_password2": NEW})
    assert "has been used" in words(client.get(link))
    assert Event.objects.last().action == "user.password_changed"
    assert sign_in(client, NEW).status_code == 302


def test_with_no_mail_server_no_link_is_promised(client, officer, mailoutbox):
    User.objects.update(email="officer@example.org")
    assert "no mail server" in words(client.post(reverse("password_reset"), {"email": "officer@example.org"}))
    assert not mailoutbox


def test_changing_a_password_signs_out_other_browsers(officer, signed_in):
    here, elsewhere = signed_in(officer), signed_in(officer)
    here.post(
        reverse("password_change"), {"old_password": PASSWORD, "new_password1": NEW, "new_password2": NEW}
    )
    assert (here.get("/").status_code, elsewhere.get("/").status_code) == (200, 302)
    event = Event.objects.last()
    assert (event.action, event.actor) == ("user.password_changed", officer)
    assert NEW not in event.detail.content


def test_work_renews_a_session_but_polling_does_not(officer, signed_in):
    client, nearly_over = signed_in(officer), timezone.now() + timedelta(minutes=1)
    Session.objects.update(expire_date=nearly_over)
    client.get("/", headers={"HX-Request": "true"})
    assert Session.objects.get().expire_date == nearly_over
    client.get("/")
    assert Session.objects.get().expire_date > nearly_over + timedelta(minutes=28)


def test_a_lapsed_session_redirects_the_whole_page(officer, signed_in):
    client = signed_in(officer)
    Session.objects.update(expire_date=timezone.now())
    assert client.get("/", headers={"HX-Request": "true"})["HX-Redirect"].startswith(reverse("login"))


def test_an_admin_made_on_the_command_line_is_audited():
    call_command("createsuperuser", "--noinput", username="chief", email="c@example.org", stdout=StringIO())
    assert User.objects.get().role == Role.ADMIN
    assert Event.objects.last().details["summary"] == "Added chief as admin"


def test_the_last_admin_cannot_be_demoted(admin, signed_in):
    address = reverse("admin:accounts_user_change", args=[admin.pk])
    signed_in(admin).post(address, {"username": "admin", "role": "officer", "is_active": "on"})
    assert User.objects.get().role == Role.ADMIN


def test_a_change_of_role_is_audited(admin, officer, signed_in):
    address = reverse("admin:accounts_user_change", args=[officer.pk])
    signed_in(admin).post(address, {"username": "officer", "role": "supervisor", "is_active": "on"})
    details = Event.objects.last().details
    assert (details["before"]["role"], details["after"]["role"]) == ("officer", "supervisor")


def test_trying_during_a_lock_out_does_not_lengthen_it(client, officer):
    for _ in range(5):
        sign_in(client, "wrong")
    for minutes, password, status in ((10, "wrong", 429), (4, PASSWORD, 429), (2, PASSWORD, 302)):
        AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=minutes))
        assert sign_in(client, password).status_code == status


@pytest.mark.parametrize(("route", "page"), [("confirm", "case"), ("assign", "case"), ("assign", "queue")])
def test_a_press_after_a_lapse_ends_on_the_page_that_it_was_made_on(client, officer, route, page):
    case = partial_case()
    address = case.get_absolute_url() if page == "case" else "/?tab=open&q=quarry"
    # A browser may keep the page to itself; then the case's page is the best guess.
    headers = {"Referer": f"http://testserver{address}"} if page == "queue" else {}
    to_sign_in = client.post(reverse(route, args=[case.reference]), headers=headers).url
    landed = client.post(to_sign_in, {"username": "officer", "password": PASSWORD}, follow=True)
    assert (landed.status_code, landed.redirect_chain[-1][0]) == (200, address)
