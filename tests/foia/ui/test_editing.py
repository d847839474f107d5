"""Every form that shows stored values notices a colleague's change."""

from datetime import date
from urllib.parse import urlencode

import pytest
from django.db import connection
from django.urls import reverse
from django.utils.module_loading import import_string

from directive.in_force import in_force
from directive.models import Topic
from intake.casework.cases.actions import opening
from tests.support.admin_forms import values_on
from tests.support.cases import partial_case
from tests.support.closing import closed, marina_case, priors_of
from tests.support.library import open_library
from tests.support.pages import form_values, words

pytestmark = pytest.mark.usefixtures("office")


def test_changes_to_different_details_are_both_kept(officer, colleague, signed_in):
    case = partial_case(fee_waiver=True, requester_address="1 High St\nLeeds")
    address, mine, theirs = (
        reverse("particulars", args=[case.reference]),
        *map(signed_in, (officer, colleague)),
    )
    opened = form_values(mine.get(address))
    theirs.post(
        address, opened | {"received_on": "2026-03-02", "fee_waiver": [], "requester_address": "York"}
    )
    mine.post(address, opened | {"requester_org": "The Herald", "requester_address": "1 High St\r\nLeeds"})
    case.refresh_from_db()
    assert (case.received_on, case.fee_waiver, case.requester_address) == (date(2026, 3, 2), False, "York")
    assert case.requester_org == "The Herald"


def test_sending_a_form_twice_is_no_clash(officer, signed_in):
    address, client = reverse("particulars", args=[partial_case().reference]), signed_in(officer)
    sent = form_values(client.get(address)) | {"subject": "The quarry"}
    assert [client.post(address, sent).status_code for _ in range(2)] == [302, 302]


def test_a_clash_names_the_other_value_and_a_second_save_overrules_it(officer, colleague, admin, signed_in):
    case, client = partial_case(), signed_in(officer)
    action = reverse("assign", args=[case.reference])
    opened = form_values(client.get(reverse("particulars", args=[case.reference])), action)
    opening.assign(case, colleague, actor=colleague)
    clash = client.post(action, opened | {"assignee": admin.pk})
    assert "changed this to “colleague”" in words(clash)
    client.post(action, form_values(clash, action))
    case.refresh_from_db()
    assert case.assignee == admin


def test_the_second_to_take_a_case_is_told_and_keeps_their_place(officer, colleague, signed_in):
    case, place = partial_case(), "/?tab=open&q=quarry"
    for user in (colleague, officer):
        page = signed_in(user).post(
            reverse("assign", args=[case.reference]),
            {"from_queue": ""},
            headers={"Referer": f"http://testserver{place}"},
            follow=True,
        )
        assert page.redirect_chain == [(place, 302)]
    assert f"colleague has already taken {case}" in words(page)
    case.refresh_from_db()
    assert case.assignee == colleague


def test_the_admin_keeps_a_colleagues_lists(admin, signed_in):
    client, topic = signed_in(admin), Topic.objects.exclude(default_custodians=None).first()
    address = reverse("admin:directive_topic_change", args=[topic.pk])
    opened = values_on(client.get(address))
    client.post(address, opened | {"aliases": "one\ntwo", "default_custodians": []})
    client.post(address, opened | {"description": "Reworded"})
    term = in_force().policy.terms["topics"][topic.key]
    assert (term.aliases, term.default_custodians, term.description) == (("one", "two"), (), "Reworded")


def test_the_stored_values_are_read_in_the_transaction_that_saves(officer, signed_in):
    address, client = reverse("particulars", args=[partial_case().reference]), signed_in(officer)
    sent, depths = urlencode(form_values(client.get(address)), doseq=True), []

    def note_depth(execute, sql, *arguments):
        if 'FROM "cases_case"' in sql:
            depths.append(len(connection.savepoint_ids))
        return execute(sql, *arguments)

    with connection.execute_wrapper(note_depth):
        client.post(address, sent, content_type="application/x-www-form-urlencoded")
    assert min(depths) > len(connection.savepoint_ids)


@pytest.mark.parametrize(
    ("page", "slow_work"),
    [
        ("rules", "intake.oversight.impact.what_if.survey"),
        ("prior", "intake.oversight.impact.what_if.survey"),
        ("publish", "intake.casework.searches.gate.inspect"),
    ],
)
def test_a_forms_slow_work_keeps_no_other_writer_waiting(admin, signed_in, monkeypatch, page, slow_work):
    open_library()
    (made,), client, depths = priors_of(closed(marina_case(), admin)), signed_in(admin), []
    address, values, change = {
        "rules": (reverse("office_rules"), form_values, {"reuse_window_days": 30}),
        "prior": (reverse("admin:priors_prior_change", args=[made.pk]), values_on, {"subject": "Other"}),
        "publish": (reverse("publish", args=[made.pk]), form_values, {"description": "Emails"}),
    }[page]
    sent, real = values(client.get(address)) | change, import_string(slow_work)
    assert "as_shown" in sent

    def note_depth(*arguments, **options):
        depths.append(len(connection.atomic_blocks))
        return real(*arguments, **options)

    monkeypatch.setattr(slow_work, note_depth)
    client.post(address, urlencode(sent, doseq=True), content_type="application/x-www-form-urlencoded")
    assert set(depths) == {len(connection.atomic_blocks)}
