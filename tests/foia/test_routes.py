"""Every route has a stated rule, and keeps it."""

import pytest
from django.db import transaction
from django.test import Client

from foia.accounts.models import Role
from foia.accounts.tokens.actions import issue
from foia.ui.errors import OUTSIDE_PATHS
from intake.casework.features.actions import switch
from intake.casework.features.models import Feature
from tests.support.api import Program
from tests.support.cases import partial_case
from tests.support.routes import routes, sample_address

OPEN_TO_STRANGERS = {"login", "admin:login", "password_reset", "password_reset_confirm"}
OPEN_TO_STRANGERS |= {"sso", "openid_connect_callback", "mfa_authenticate"}


def rule_of(name, pattern, view):
    if name in OPEN_TO_STRANGERS:
        return "anyone"
    if pattern.startswith("/admin/"):
        return Role.ADMIN
    if hasattr(view, "outsider_rule"):
        return "outsiders"
    if hasattr(view, "required_role"):
        return view.required_role
    return "token" if pattern.startswith("/api/") or name == "first_admin" else None


def gets_in(client, address):
    """Whether any method gets past the guard. Nothing that it does is kept."""
    admitted = False
    for send in (client.get, client.post):
        with transaction.atomic():
            response = send(address)
            transaction.set_rollback(True)
        assert response.status_code < 500, address
        is_sent_to_sign_in = "login/?next=" in response.get("Location", "")
        is_turned_away = response.status_code in (401, 403) or "Allow" in response or is_sent_to_sign_in
        admitted |= not is_turned_away
    return admitted


def test_every_route_has_a_stated_rule():
    assert [pattern for name, pattern, view in routes() if rule_of(name, pattern, view) is None] == []


@pytest.mark.parametrize("who", ["stranger", "officer", "supervisor", "admin"])
def test_every_route_keeps_its_rule(office, request, who):
    partial_case()
    user = None if who == "stranger" else request.getfixturevalue(who)
    client, broken = Client(), []
    for name, pattern, view in routes():
        if user and (name.endswith("logout") or "_auth_user_id" not in client.session):
            client.force_login(user)
        if user and name == "admin:logout":
            continue  # It signs out whoever it is given, and shows nothing.
        rule = rule_of(name, pattern, view)
        if rule == "outsiders":
            continue
        allowed = rule == "anyone" or bool(user and rule != "token" and user.holds(rule))
        admitted = gets_in(client, sample_address(pattern))
        # The admin refuses some things even to admins, such as adding an audit event.
        if admitted != allowed and (admitted or not pattern.startswith("/admin/")):
            broken.append((pattern, rule))
    assert broken == []


def test_even_an_admins_token_opens_no_page(office, admin):
    program = Program(issue(admin, actor=None))
    for_staff = [pattern for name, pattern, view in routes() if rule_of(name, pattern, view) in Role.values]
    answers = {pattern: program.get(sample_address(pattern)).status_code for pattern in for_staff}
    assert [pattern for pattern, status in answers.items() if status == 200] == ["/api/openapi.json"]


def outsiders_routes():
    return [(pattern, view) for name, pattern, view in routes() if hasattr(view, "outsider_rule")]


def statuses(client, pattern):
    return {send(sample_address(pattern)).status_code for send in (client.get, client.post)}


def test_the_addresses_that_a_proxy_exposes_are_exactly_those_for_outsiders():
    exposed = [pattern for name, pattern, view in routes() if pattern.startswith(OUTSIDE_PATHS)]
    assert exposed == [pattern for pattern, view in outsiders_routes()]


def test_a_page_for_outsiders_is_not_there_while_its_features_are_off(office, client):
    for pattern, view in outsiders_routes():
        for feature in Feature:
            switch(feature, on=feature not in view.features, actor=None)
        assert statuses(client, pattern) == {404}, pattern


def test_no_page_for_outsiders_is_there_before_the_office_is_set_up(db, client):
    for feature in Feature:
        switch(feature, on=True, actor=None)
    assert [pattern for pattern, view in outsiders_routes() if statuses(client, pattern) != {404}] == []


def test_a_page_by_link_opens_to_no_one_without_it_and_the_others_need_no_sign_in(office, admin, signed_in):
    for feature in Feature:
        switch(feature, on=True, actor=None)
    for pattern, view in outsiders_routes():
        if view.outsider_rule == "link":
            assert statuses(Client(), pattern) == statuses(signed_in(admin), pattern) == {404}, pattern
        else:
            assert gets_in(Client(enforce_csrf_checks=True), sample_address(pattern)), pattern
