"""What a checker of markup cannot see: the keyboard, focus, announcements, print and the idle warning."""

import re
from datetime import date

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from intake.casework.cases.models import Case, State
from tests.support.cases import QUARRY_TEXT, partial_case, read, unread_case
from tests.support.closing import confirmed, priors_of
from tests.support.letters import REQUESTER, Writing
from tests.support.priors import edit_prior

MOST_TABS = 80
# Ringed, and not under the decision bar or anything else.
FOCUS_CAN_BE_SEEN = """element => {
  const { x, y, width, height } = element.getClientRects()[0];
  const onTop = document.elementFromPoint(x + width / 2, y + Math.min(height / 2, 20));
  return getComputedStyle(element).outlineStyle !== "none" && element.contains(onTop);
}"""


def tab_to(control, key="Tab"):
    expect(control).to_be_visible()
    element = control.element_handle()
    for _ in range(MOST_TABS):
        if element.evaluate("element => element === document.activeElement"):
            control.page.wait_for_function(FOCUS_CAN_BE_SEEN, arg=element)
            return control.page.keyboard
        control.page.keyboard.press(key)
    pytest.fail(f"{key} does not reach {control}")


def follow(page, role, name):
    keyboard = tab_to(page.get_by_role(role, name=name).first)
    with page.expect_navigation():
        keyboard.press("Enter")


def test_the_whole_job_by_keyboard_alone(visit, office, officer):
    edit_prior("P-001", produced_on=office.today())  # Or one day it is cautioned for ageing too.
    page = visit(officer, locale="en-US")
    follow(page, "link", "New request")
    tab_to(page.get_by_label("Text of the request")).insert_text(QUARRY_TEXT)
    tab_to(page.get_by_label("Received", exact=True)).type("03042026")
    follow(page, "button", "Add the request")
    proposal = page.get_by_role("region", name="Proposal")
    expect(proposal).to_contain_text("1 Jul 2024 to 31 Dec 2025")

    tab_to(page.locator("#id_item1-window_to")).type("06302025")
    # The page is redrawn once the date is left, so no element is held on to until then.
    while page.evaluate("document.activeElement.id") == "id_item1-window_to":
        page.keyboard.press("Tab")
    expect(proposal).to_contain_text("1 Jul 2024 to 30 Jun 2025")
    tab_to(page.locator("#item1-more-summary"))
    tab_to(
        page.get_by_role("region", name="Cautions and blockers").get_by_role("checkbox"), "Shift+Tab"
    ).press("Space")
    follow(page, "button", "Confirm and stay")

    follow(page, "link", "Go to the search")
    follow(page, "link", "Record the result")
    tab_to(page.get_by_label("Records were found")).press("Space")
    tab_to(page.get_by_label("What was searched")).insert_text("The permit writers' mailboxes")
    tab_to(page.get_by_label("Yes, all of it")).press("Space")
    with page.expect_file_chooser() as chooser:
        tab_to(page.get_by_label("Files (or add them later)")).press("Space")
    chooser.value.set_files({"name": "emails.pdf", "mimeType": "application/pdf", "buffer": b"%PDF"})
    follow(page, "button", "Record the result")
    tab_to(page.get_by_label("Review of emails.pdf")).press("ArrowDown")
    follow(page, "button", "Save the review")
    follow(page, "link", "Check and close")
    tab_to(page.get_by_label("Anyone")).press("Space")
    follow(page, "button", "Release and close")

    case = Case.objects.get()
    assert (case.state, [file.name for file in case.files.all()]) == (State.CLOSED, ["emails.pdf"])
    assert [prior.window_to for prior in priors_of(case)] == [date(2025, 6, 30)]


def test_a_redrawn_proposal_is_announced_and_keeps_the_focus_and_a_half_typed_note(visit, office, officer):
    page = visit(officer, partial_case().get_absolute_url())
    page.get_by_label("Add a note").fill("Rang the requester, who")
    page.locator("#id_item1-window_to").fill("2024-06-30")
    # It has no id, so htmx alone would lose it.
    elsewhere = page.get_by_role("link", name="Override")
    elsewhere.focus()
    expect(page.locator("#announcer")).to_contain_text("Already searched")
    expect(elsewhere).to_be_focused()
    expect(page.get_by_label("Add a note")).to_have_value("Rang the requester, who")

    page.locator("#id_item1-window_to").fill("2020-01-01")
    expect(page.locator(".error-summary")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#reading [aria-invalid]")).to_be_focused()


def next_poll(page):
    page.evaluate("new Promise((done) => addEventListener('htmx:afterRequest', () => done()))")


@pytest.fixture
def being_read(transactional_db, office):
    """A case whose task is lost before a worker starts, so that its pages poll until the test reads it."""
    return unread_case()


def test_a_reading_that_arrives_is_announced_without_disturbing_a_note(being_read, visit, officer):
    page = visit(officer, being_read.get_absolute_url())
    note = page.get_by_label("Add a note")
    note.press_sequentially("Rang ")
    read(being_read)
    expect(page.locator("#announcer")).to_contain_text("Partly searched")
    page.keyboard.type("her")
    expect(note).to_have_value("Rang her")


def test_the_queues_polling_steals_no_focus_and_no_typing(being_read, visit, officer):
    page = visit(officer)
    search, rows = page.get_by_role("searchbox"), page.get_by_role("region", name="Requests")
    search.press_sequentially("qua")
    next_poll(page)
    page.keyboard.type("rry")
    expect(search).to_have_value("quarry")

    rows.focus()
    untouched = rows.element_handle()
    next_poll(page)
    assert untouched.evaluate("element => element.isConnected")
    read(being_read)
    expect(rows).to_contain_text("Partly searched")
    expect(rows).to_be_focused()


def test_print_drops_the_chrome_and_keeps_the_content(visit, signed_in, office, officer):
    undecided = partial_case(text=QUARRY_TEXT + "\n" * 40 + "The last line.")
    case = confirmed(partial_case(**REQUESTER), officer)
    letter = Writing(signed_in(officer), case, "acknowledgment").press("download").request["PATH_INFO"]
    order = reverse("search_order", args=[case.reference, case.searches.get().pk])
    kept = {
        undecided.get_absolute_url(): ["h1", ".banner", ".request-text", ".bars", "#timeline ol"],
        order: [".order"],
        letter: [".paper"],
        reverse("case_record", args=[case.reference]): [".record"],
    }
    page = visit(officer)
    for address, parts in kept.items():
        page.emulate_media(media="screen")
        page.goto(address)
        page.emulate_media(media="print")
        chrome = page.locator(".masthead, nav, footer, button, .button, textarea").filter(visible=True)
        assert chrome.all_inner_texts() == [], address
        for part in map(page.locator, parts):
            assert part.is_visible(), part
            assert part.evaluate("part => part.scrollHeight <= part.clientHeight + 1"), part
        if len(parts) == 1:
            assert page.locator("main").inner_text().split() == page.locator(parts[0]).inner_text().split()


def test_the_idle_warning_comes_in_time_and_keeps_the_session(visit, settings, office, officer):
    page = visit(officer, viewport={"width": 1280, "height": 400})
    page.clock.install()
    page.goto(partial_case().get_absolute_url())
    page.get_by_label("Add a note").focus()
    warning = page.get_by_role("alert").get_by_text("You will be signed out")
    page.clock.fast_forward((settings.SESSION_COOKIE_AGE - 300) * 1000)
    expect(warning).to_be_hidden()
    page.clock.fast_forward(180_000)
    expect(warning).to_be_in_viewport()

    with page.expect_response(re.compile(reverse("stay_signed_in"))) as renewal:
        warning.get_by_role("button", name="Stay signed in").press("Enter")
    assert renewal.value.ok
    expect(warning).to_be_hidden()
    expect(page.get_by_label("Add a note")).to_be_focused()

    page.clock.fast_forward(settings.SESSION_COOKIE_AGE * 1000)
    expect(warning).to_be_visible()
    with page.expect_response(re.compile(reverse("stay_signed_in"))):
        page.keyboard.type("Still here")
    expect(warning).to_be_hidden()


def test_a_caution_is_two_tabs_away(visit, office, officer):
    page = visit(officer, partial_case().get_absolute_url())
    for key in ("Tab", "Enter", "Tab", "Space"):
        page.keyboard.press(key)
    expect(page.locator("[name=acknowledged]").first).to_be_checked()
    page.goto("/")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to the content")).to_be_focused()
