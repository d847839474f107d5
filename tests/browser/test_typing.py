"""Nothing typed is lost, on a slow link too, and only what is shown can be confirmed."""

import threading
from datetime import date

import pytest
from django.contrib.sessions.models import Session
from django.core.signals import request_started
from django.urls import reverse
from playwright.sync_api import expect

from intake.casework.cases.actions.proposing import correct_reading
from intake.casework.cases.models import Case, State
from tests.support.browser import acknowledge_cautions
from tests.support.cases import PASSWORD, QUARRY_TEXT, partial_case, proposed_case

ANSWERED = "void (answered = new Promise((done) => addEventListener('htmx:afterRequest', () => done())))"


@pytest.fixture
def slow_server():
    """While this event is cleared, the server holds every POST."""
    gate = threading.Event()
    gate.set()

    def wait(environ, **_):
        if environ["REQUEST_METHOD"] == "POST":
            gate.wait(60)

    request_started.connect(wait)
    yield gate
    gate.set()
    request_started.disconnect(wait)


def stated_item(case):
    case.refresh_from_db()
    return case.proposal.reading.reading.items[0].stated


def confirm_button(page):
    return page.get_by_role("button", name="Confirm and go to next")


def sign_in_again(page, user):
    page.get_by_label("Username").fill(user.username)
    page.wait_for_load_state()  # For the script that keeps the draft.
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()


def test_edits_made_while_another_is_on_its_way_are_all_saved(visit, slow_server, office, officer):
    case = partial_case()
    page = visit(officer, case.get_absolute_url(), locale="en-US")
    page.locator("#item1-record_types-summary").click()
    slow_server.clear()
    with page.expect_request(lambda request: request.method == "POST"):
        page.locator("[name=item1-record_types][value=memo]").check()
    page.locator("[name=item1-record_types][value=email]").uncheck()
    page.locator("#id_item1-window_to").focus()
    page.keyboard.type("030220")
    page.evaluate(ANSWERED)
    slow_server.set()
    page.evaluate("answered")
    page.keyboard.type("24", delay=300)
    expect(confirm_button(page)).to_be_disabled()
    page.get_by_label("Add a note").focus()

    expect(confirm_button(page)).to_be_enabled()
    assert (stated_item(case).record_types, stated_item(case).window_to) == (("memo",), date(2024, 3, 2))
    expect(page.locator("#id_item1-window_to")).to_have_value("2024-03-02")


def test_a_refused_edit_cannot_be_confirmed_as_the_old_reading(visit, office, officer):
    case = partial_case()
    page = visit(officer, case.get_absolute_url())
    page.locator("#id_item1-window_to").fill("2020-01-01")
    expect(page.locator(".error-summary")).to_be_focused()
    acknowledge_cautions(page)
    page.keyboard.press("c")
    expect(confirm_button(page)).to_be_disabled()

    page.locator("#id_item1-window_to").fill("2025-01-31")
    expect(confirm_button(page)).to_be_enabled()
    assert (stated_item(case).window_to, case.state) == (date(2025, 1, 31), State.PROPOSED)

    with page.expect_event("dialog") as question:
        page.once("dialog", lambda dialog: dialog.dismiss())
        page.locator("#read-again").evaluate("form => setTimeout(() => form.requestSubmit())")
    assert "replaces the corrections made by officer" in question.value.message


def test_an_edit_to_a_reading_that_a_colleague_changed_is_kept_but_not_saved(
    visit, office, officer, colleague
):
    case = partial_case()
    mine, theirs = visit(officer, case.get_absolute_url()), visit(colleague, case.get_absolute_url())
    theirs.locator("#id_item1-window_from").fill("2023-02-01")
    expect(theirs.get_by_text("By colleague")).to_be_visible()
    mine.locator("#id_item1-window_to").fill("2025-01-31")

    expect(mine.locator("#id_item1-window_from")).to_have_value("2023-02-01")
    expect(mine.locator("#id_item1-window_to")).to_have_value("2025-01-31")
    expect(confirm_button(mine)).to_be_disabled()
    assert stated_item(case).window_to == date(2025, 12, 31)
    mine.locator("#use-reading").click()
    expect(confirm_button(mine)).to_be_enabled()
    assert (stated_item(case).window_from, stated_item(case).window_to) == (
        date(2023, 2, 1),
        date(2025, 1, 31),
    )


def test_a_pasted_request_outlasts_a_lapsed_sign_in_and_goes_once_saved(visit, office, officer):
    page = visit(officer, reverse("new_request"))
    text = page.get_by_label("Text of the request")
    text.fill(QUARRY_TEXT)
    Session.objects.all().delete()
    page.get_by_role("button", name="Add the request").click()
    sign_in_again(page, officer)

    expect(text).to_have_value(QUARRY_TEXT)
    expect(page.get_by_text("It is not saved yet")).to_be_visible()
    page.get_by_role("button", name="Add the request").click()
    expect(page.get_by_role("region", name="Proposal")).to_contain_text("Partly searched")
    page.goto(reverse("new_request"))
    expect(text).to_have_value("")
    assert Case.objects.get().text == QUARRY_TEXT


def test_a_note_outlasts_a_lapsed_confirm_and_a_real_one(visit, office, officer):
    case = partial_case()
    page = visit(officer, case.get_absolute_url())
    note = page.get_by_label("Add a note")
    note.fill("Rang the requester")
    acknowledge_cautions(page)
    page.wait_for_load_state("networkidle")
    Session.objects.all().delete()
    confirm_button(page).click()
    sign_in_again(page, officer)
    expect(note).to_have_value("Rang the requester")

    acknowledge_cautions(page)
    confirm_button(page).click()
    page.get_by_role("link", name="Go back to it").click()
    expect(note).to_have_value("Rang the requester")
    page.get_by_role("button", name="Add the note").click()
    expect(note).to_have_value("")
    assert [one.text for one in case.notes.all()] == ["Rang the requester"]


def test_nobody_else_is_shown_a_draft(visit, office, officer, colleague):
    page = visit(officer, reverse("new_request"))
    page.get_by_label("Text of the request").fill("Private")
    Session.objects.all().delete()
    page.reload()
    sign_in_again(page, colleague)
    page.wait_for_url(f"**{reverse('new_request')}")
    expect(page.get_by_label("Text of the request")).to_have_value("")


def test_details_typed_before_assigning_are_kept_and_still_notice_a_colleague(
    visit, office, officer, colleague
):
    case = partial_case()
    mine, theirs = (
        visit(user, reverse("particulars", args=[case.reference])) for user in (officer, colleague)
    )
    mine.get_by_label("Organisation").fill("The Courier")
    theirs.get_by_label("Organisation").fill("The Herald")
    theirs.get_by_label("Received", exact=True).fill("2026-03-02")
    theirs.get_by_role("button", name="Save the details").click()
    expect(theirs.get_by_text("The details are saved")).to_be_visible()

    mine.get_by_role("button", name="Assign").click()
    mine.get_by_role("link", name="Go back to it").click()
    expect(mine.get_by_label("Organisation")).to_have_value("The Courier")
    mine.get_by_role("button", name="Save the details").click()
    expect(mine.locator(".error-summary")).to_contain_text("changed this to “The Herald”")
    mine.get_by_role("button", name="Save the details").click()
    expect(mine.get_by_text("The details are saved")).to_be_visible()
    case.refresh_from_db()
    assert (case.requester_org, case.received_on) == ("The Courier", date(2026, 3, 2))


def test_reading_again_warns_before_it_replaces_corrections(visit, office, officer):
    case = proposed_case(text=QUARRY_TEXT)
    correct_reading(case, case.proposal.reading.reading, case.proposal.reading_id, actor=officer)
    page, warnings = visit(officer, case.get_absolute_url()), []
    page.on("dialog", lambda dialog: (warnings.append(dialog.message), dialog.dismiss()))
    page.get_by_role("button", name="Read it again").click()
    assert warnings == [f"Reading it again replaces the corrections made by {officer}."]
    case.refresh_from_db()
    assert (case.is_being_read, case.proposal.reading.author) == (False, officer)
