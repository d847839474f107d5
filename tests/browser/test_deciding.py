from playwright.sync_api import expect

from intake.cases.models import Case, State
from tests.support.browser import acknowledge_cautions
from tests.support.cases import QUARRY_TEXT


def test_paste_correct_and_confirm(visit, office, officer):
    page = visit(officer)
    page.keyboard.press("n")
    page.get_by_label("Text of the request").fill(QUARRY_TEXT)
    page.get_by_label("Received", exact=True).fill("2026-03-04")
    page.get_by_role("button", name="Add the request").click()
    proposal = page.get_by_role("region", name="Proposal")
    expect(proposal).to_contain_text("Partly searched")
    page.locator("#id_item1-window_to").fill("2024-06-30")
    expect(proposal).to_contain_text("Already searched")
    page.locator("#id_item1-window_to").blur()
    acknowledge_cautions(page)
    page.keyboard.press("c")
    expect(page.get_by_role("heading", name="Queue")).to_be_visible()
    assert Case.objects.get().state == State.DECIDED
