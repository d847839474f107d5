from playwright.sync_api import expect

from intake.casework.cases.models import Case
from tests.support.imports import imported
from tests.support.precedents import index_everything

REWORDED = (
    "Could you send me the Facilities Management Division's budget at Zion National Park? "
    "I want to know what cash flows in and out of that division, "
    "and how its money is allocated among departments and spent."
)
FOLDER = r"S:\Requests\2023\002329"


def test_a_reworded_repeat_is_seen_on_arrival_and_answered_from_the_old_log(
    visit, office, officer, supervisor, shared
):
    imported("".join((shared / "real/repeats/nps.csv").read_text().splitlines(keepends=True)[:150]))
    index_everything()
    page = visit(officer, "/requests/new/")
    page.get_by_label("Text of the request").fill(REWORDED)
    page.get_by_label("Received", exact=True).fill("2023-06-01")
    page.get_by_role("button", name="Add the request").click()

    first = page.get_by_role("region", name="Asked before").get_by_role("listitem").first
    expect(first).to_contain_text("DOI-NPS-2023-002329")
    first.get_by_role("link", name="Answer from this").click()
    expect(page.get_by_role("region", name="Text of the other request")).to_contain_text("cashflow")
    needs_supervisor = page.get_by_text("a supervisor must agree").is_visible()
    page.get_by_label("Where its files are kept").fill(FOLDER)
    page.get_by_label("All of it").check()
    page.get_by_role("button", name="Record the answer").click()
    expect(page.locator(".error-summary")).to_contain_text("Say whether it is fit for anyone")
    page.get_by_label("Yes: any requester").check()
    page.get_by_role("button", name="Record the answer").click()

    expect(page.get_by_role("region", name="Decision", exact=True)).to_contain_text(
        "Answered from an earlier request"
    )
    # The page said beforehand whether the finder had seen a difference in the new wording.
    assert bool(Case.objects.get().decision.waits_because) == needs_supervisor
    if needs_supervisor:
        review = visit(supervisor, "/requests/RQ-0001/")
        review.get_by_role("link", name="Uphold or send back").click()
        review.get_by_role("button", name="Uphold").click()
        expect(review.get_by_text("RQ-0001 is upheld")).to_be_visible()
        page.reload()
    page.get_by_role("link", name="Check and close").click()
    expect(page.get_by_role("region", name="What closing does")).to_contain_text(
        f"send them yourself: {FOLDER}"
    )
    page.get_by_role("button", name="Release and close").click()
    expect(page.get_by_role("region", name="Closing")).to_contain_text("Closed: released in full")
    assert not Case.objects.get().searches.exists()
