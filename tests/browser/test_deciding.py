from playwright.sync_api import expect

from intake.casework.cases.models import Case, State
from tests.support.browser import acknowledge_cautions
from tests.support.cases import QUARRY_TEXT, proposed_case, quarry_emails
from tests.support.priors import prior


def paste(page):
    """A page shows before the script that hears its keys has loaded."""
    page.wait_for_load_state()
    page.keyboard.press("n")
    page.get_by_label("Text of the request").fill(QUARRY_TEXT)
    page.get_by_label("Received", exact=True).fill("2026-03-04")
    page.get_by_role("button", name="Add the request").click()
    proposal = page.get_by_role("region", name="Proposal")
    expect(proposal).to_contain_text("Partly searched")
    page.wait_for_load_state()
    return proposal


def test_the_whole_job(visit, office, officer, supervisor, admin):
    desk = visit(officer)
    proposal = paste(desk)
    desk.evaluate("window.neverReloaded = true")
    desk.locator("#id_item1-window_to").fill("2024-06-30")
    expect(proposal).to_contain_text("Already searched")
    assert desk.evaluate("window.neverReloaded")
    desk.locator("#id_item1-window_to").blur()
    desk.keyboard.press("c")
    expect(
        desk.get_by_role("region", name="Cautions and blockers").get_by_role("checkbox").first
    ).to_be_focused()
    acknowledge_cautions(desk)
    desk.keyboard.press("c")
    expect(desk.get_by_role("heading", name="Queue")).to_be_visible()
    assert Case.objects.get().state == State.DECIDED

    paste(desk)
    desk.keyboard.press("o")
    desk.get_by_label("Already searched", exact=True).check()
    desk.get_by_label("Reason").fill("Nothing was written after June 2024.")
    desk.get_by_role("button", name="Record the override").click()
    expect(desk.get_by_role("region", name="Decision", exact=True)).to_contain_text("Waits for a supervisor")

    review = visit(supervisor, "/review/")
    review.get_by_role("link", name="RQ-0002").click()
    expect(review.get_by_role("region", name="Proposal")).to_contain_text("Partly searched")
    expect(review.get_by_role("region", name="Decision")).to_contain_text("Nothing was written")
    review.get_by_label("Comment").fill("Only a search can show that.")
    review.get_by_role("button", name="Send back").click()
    expect(review.get_by_text("RQ-0002 is sent back.")).to_be_visible()
    desk.reload()
    expect(desk.get_by_text("sent the last decision back: Only a search can show that.")).to_be_visible()
    expect(proposal).to_contain_text("1 Jul 2024 to 31 Dec 2025")

    log = visit(admin, f"/admin/priors/prior/{prior('P-001').pk}/change/")
    log.get_by_label("Period ends").fill("2025-12-31")
    log.get_by_label("Search cut-off").fill("2025-12-31")
    log.get_by_label("Produced on").fill("2026-01-15")
    log.get_by_role("button", name="Save", exact=True).click()
    expect(log.get_by_text("was changed successfully")).to_be_visible()
    desk.reload()
    expect(proposal).to_contain_text("Already searched")


def test_a_clear_proposal_takes_one_keystroke(visit, office, officer):
    case = proposed_case(quarry_emails(topics=("personnel",)))
    page = visit(officer, case.get_absolute_url())
    expect(page.get_by_text("Clear.")).to_be_visible()
    page.keyboard.press("c")
    expect(page.get_by_role("heading", name="Queue")).to_be_visible()
    assert Case.objects.get().state == State.DECIDED
