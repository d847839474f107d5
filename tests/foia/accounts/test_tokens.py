from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.db.models import F

from foia.accounts.models import Role, User
from foia.accounts.tokens.actions import admit, issue, revoke
from foia.accounts.tokens.models import Token
from foia.audit.models import Detail, Event
from foia.cli import main
from tests.support.api import Program

LIST = "/admin/tokens/token/"


def status(secret):
    return Program(secret).get("/api/priors").status_code


def test_the_command_prints_only_a_working_token_and_it_is_stored_nowhere(officer, capsys):
    assert main(["token", "officer", "--name", "Portal"]) == 0
    (secret,) = capsys.readouterr().out.splitlines()
    assert (admit(secret).user, admit(secret).name) == (officer, "Portal")
    assert Event.objects.last().action == "token.issued"
    assert secret[11:] not in str([*Token.objects.values(), *Detail.objects.values()])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nobody"], "no user called 'nobody'"),
        (["\udcff"], "no user called"),
        (["colleague"], "no longer active"),
        (["officer", "--name", "x" * 101], "at most 100"),
    ],
)
def test_the_command_refuses(officer, colleague, capsys, arguments, message):
    User.objects.filter(pk=colleague.pk).update(is_active=False)
    assert main(["token", *arguments]) == 1
    out, err = capsys.readouterr()
    assert (out, Token.objects.count()) == ("", 0)
    assert message in err


def test_a_token_follows_its_user(supervisor):
    secret = issue(supervisor, actor=None)
    User.objects.update(role=Role.OFFICER)
    assert admit(secret).user.role == Role.OFFICER
    User.objects.update(is_active=False)
    assert status(secret) == 401


def test_an_admin_sees_the_tokens_and_revokes_one(office, officer, admin, signed_in):
    lost, kept, client = issue(officer, actor=None), issue(officer, actor=None), signed_in(admin)
    page = client.get(LIST).text
    assert lost[:11] in page
    assert admit(lost).digest not in page
    chosen = {"action": "revoke", "_selected_action": admit(lost).pk}
    assert "Revoked 1 token." in client.post(LIST, chosen, follow=True).text
    assert "Revoked 0 tokens." in client.post(LIST, chosen, follow=True).text
    assert (status(lost), status(kept)) == (401, 200)
    assert Event.objects.get(action="token.revoked").actor == admin


def test_only_an_admin_issues_or_revokes(supervisor):
    token = admit(issue(supervisor, actor=None))
    with pytest.raises(PermissionDenied):
        issue(supervisor, actor=supervisor)
    with pytest.raises(PermissionDenied):
        revoke(token, actor=supervisor)


def test_each_token_has_its_own_allowance_each_minute(office, officer, settings):
    settings.API_RATE = 2
    busy, other = issue(officer, actor=None), issue(officer, actor=None)
    assert [status(busy), status(busy), status(busy), status(other)] == [200, 200, 429, 200]

    Token.objects.update(counting_since=F("counting_since") - timedelta(seconds=15))
    response = Program(busy).get("/api/priors")
    assert 1 <= int(response["Retry-After"]) <= 45
    assert "2 calls a minute" in response.json()["error"]

    Token.objects.update(counting_since=F("counting_since") - timedelta(seconds=45))
    assert [status(busy), status(busy), status(busy)] == [200, 200, 429]
    settings.API_RATE = 0
    assert status(busy) == 200


def test_the_limit_is_exact_across_connections(transactional_db, officer, settings):
    settings.API_RATE = 7
    secret = issue(officer, actor=None)

    def call(_):
        try:
            return status(secret)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(call, range(20))) == [200] * 7 + [429] * 13
