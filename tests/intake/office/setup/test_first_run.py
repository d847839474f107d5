import re
from datetime import timedelta

import pytest
from django.utils import timezone

from directive.in_force import in_force
from directive.models import Office, Revision
from foia.accounts.models import Role, User
from foia.cli import main
from foia.locations import asset_dir
from foia.refusal import RefusedError
from intake.office.setup.actions import accept_invitation, invite_first_admin
from intake.office.setup.models import Invitation
from intake.office.setup.starters import starter
from priors.models import Prior
from tests.support.cases import PASSWORD

ACCOUNT = {"username": "first", "password1": PASSWORD, "password2": PASSWORD}
OFFICE = {
    "name": "Borough of Wren",
    "kind": "city",
    "time_zone": "Europe/London",
    "date_order": "DMY",
    "fiscal_year_starts": "04-01",
    "clock": "uk",
}
REUSE = {
    "directive": "IG 7",
    "reuse_window_days": 400,
    "reusable_release_status": ["released_in_full"],
    "default_lookback_years": 2,
    "records_begin": "2001-01-01",
}


@pytest.fixture
def link(db):
    return f"/setup/?key={invite_first_admin()}"


@pytest.fixture
def init(db, monkeypatch):
    monkeypatch.setattr("foia.cli.init.migrate", lambda: None)  # A test's transaction cannot hold one.
    return lambda *arguments: main(["init", *map(str, arguments)])


def custodians(**changes):
    return {f"name-{term.key}": changes.get(term.key, term.label) for term in starter("city").custodians}


def test_init_needs_no_terminal_and_prints_only_the_link(installation):
    done = installation.run("init", "--office", asset_dir("fixtures") / "offices" / "marlowe")
    assert re.fullmatch(r"http://127.0.0.1:8000/setup/\?key=\w{40}\n", done.stdout)
    assert "Loaded City of Marlowe" in done.stderr


def test_init_makes_no_user_and_its_latest_link_is_the_one_that_works(init, client, capsys):
    assert init() == init() == 0
    assert not User.objects.exists()
    links = [link.removeprefix("http://127.0.0.1:8000") for link in capsys.readouterr().out.split()]
    assert [client.get(link).status_code for link in links] == [403, 200]


def test_init_on_a_running_desk_changes_nothing_and_offers_no_link(init, office, admin, capsys):
    offices, priors = asset_dir("fixtures") / "offices", Prior.objects.count()
    assert init("--office", offices / "cascadia") == 0
    assert init("--office", offices / "marlowe") == 1
    printed = capsys.readouterr()
    assert printed.out == ""
    assert "already belongs to Cascadia" in printed.err
    assert (Prior.objects.count(), Revision.objects.count()) == (priors, 1)


def test_the_link_makes_one_admin_and_then_is_dead(link, client):
    assert "no admin yet" in client.get("/", follow=True).text
    assert client.post(link, ACCOUNT, follow=True).redirect_chain[-1][0] == "/setup/office/"
    assert client.post(link, ACCOUNT | {"username": "second"}).status_code == 403
    assert list(User.objects.values_list("username", "role")) == [("first", Role.ADMIN)]


@pytest.mark.parametrize("address", ["/setup/", "/setup/?key=", "/setup/?key=guess%00"])
def test_reaching_the_port_first_is_not_enough(link, client, address):
    assert client.post(address, ACCOUNT).status_code == 403
    assert client.post("/setup/office/", OFFICE).url.startswith("/accounts/login/")
    assert not User.objects.exists()


def test_a_link_that_is_old_is_dead(db):
    key = invite_first_admin()
    Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    with pytest.raises(RefusedError, match="expired"):
        accept_invitation(key, "first", PASSWORD)


def test_a_link_dies_when_an_admin_is_made_another_way(link, admin, client):
    assert client.get(link).status_code == 403


def test_a_weak_password_does_not_spend_the_link(link, client):
    assert client.post(link, ACCOUNT | {"password1": "password", "password2": "password"}).status_code == 422
    assert client.post(link, ACCOUNT).status_code == 302


def test_before_the_office_exists_an_admin_is_led_to_it_and_others_are_told(admin, officer, signed_in):
    assert signed_in(admin).get("/requests/new/").url == "/setup/office/"
    assert signed_in(admin).get("/setup/check/").url == "/setup/office/"
    assert "has not been set up" in signed_in(officer).get("/").text
    assert signed_in(officer).get("/setup/office/").status_code == 403


def test_the_answers_become_the_first_revision_only_at_the_end(admin, signed_in):
    client = signed_in(admin)
    named = custodians(attorney="Borough Solicitor", police="") | {"added": "Harbour Master\r\n"}
    for step, answers, then in [
        ("office", OFFICE, "reuse"),
        ("reuse", REUSE, "custodians"),
        ("custodians", named, "check"),
    ]:
        page = client.post(f"/setup/{step}/", answers, follow=True)
        assert page.request["PATH_INFO"] == f"/setup/{then}/"
    assert "Borough Solicitor" in page.text
    assert 'value="400"' in client.get("/setup/reuse/").text
    assert not Office.objects.exists()

    assert client.post("/setup/check/").url == "/setup/people/"
    office, policy = in_force(), in_force().policy
    assert (office.revision, office.clock.key, policy.cite("PARTIAL")) == (1, "uk", "IG 7.3")
    assert (policy.office, policy.time_zone, policy.date_order) == ("Borough of Wren", "Europe/London", "DMY")
    assert (policy.fiscal_year_starts, policy.reuse.window_days) == ("04-01", 400)
    assert "City Attorney" in policy.terms["custodians"]["Borough Solicitor"].aliases
    assert "Harbour Master" in policy.terms["custodians"]
    assert "Police Department" not in policy.terms["custodians"]
    assert policy.terms["topics"]["litigation"].default_custodians == ("Borough Solicitor",)
    assert policy.terms["topics"]["incidents"].default_custodians == ()

    client.post("/setup/people/", ACCOUNT | {"role": "supervisor"})
    assert User.objects.get(username="first").role == Role.SUPERVISOR
    assert client.post("/setup/check/").url == "/office/"


def test_custodians_are_asked_again_after_the_kind_of_office_changes(admin, signed_in):
    client = signed_in(admin)
    for step, answers in [("office", OFFICE), ("reuse", REUSE), ("custodians", custodians())]:
        client.post(f"/setup/{step}/", answers)
    page = client.post("/setup/office/", OFFICE | {"kind": "agency"}, follow=True)
    assert page.request["PATH_INFO"] == "/setup/custodians/"
    assert 'value="Executive Office"' in page.text


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        (dict.fromkeys(custodians(), ""), "at least one custodian"),
        (custodians() | {"added": "public works"}, "“public works” is given twice"),
    ],
)
def test_custodians_that_cannot_be_are_explained(admin, signed_in, answers, message):
    client = signed_in(admin)
    client.post("/setup/office/", OFFICE)
    client.post("/setup/reuse/", REUSE)
    page = client.post("/setup/custodians/", answers)
    assert page.status_code == 422
    assert message in page.text
