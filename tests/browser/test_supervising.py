from playwright.sync_api import expect

from intake.casework.cases.models import State
from tests.support.browser import acknowledge_cautions
from tests.support.cases import partial_case, proposed_case, quarry_emails
from tests.support.closing import closed
from tests.support.priors import prior


def test_recall_a_prior_find_its_two_re_releases_and_supersede_one(visit, office, officer, supervisor):
    first = closed(proposed_case(requester_name="Odile Farrant"), officer)
    closed(partial_case(requester_name="Tobias Wrenfield"), officer)
    closed(
        proposed_case(quarry_emails(custodians=("Office of the Director",))), officer, exemptions=["Privacy"]
    )
    page = visit(supervisor, prior("P-001").get_absolute_url())
    page.get_by_role("link", name="Recall it").click()
    expect(page.get_by_role("heading", name="2 past decisions would come out differently")).to_be_visible()
    page.get_by_label("Reason").fill("It names a complainant.")
    page.get_by_role("button", name="Recall the production").click()

    rows = page.locator("#impact tbody tr")
    expect(rows).to_contain_text(["Tobias Wrenfield", "Odile Farrant"])
    expect(rows).to_contain_text(["P-001 sent again", "P-001 sent again"])
    page.get_by_role("link", name=f"Supersede the decision on {first}").click()
    page.get_by_label("Reason").fill("P-001 named a complainant.")
    page.get_by_role("button", name="Set it aside and decide again").click()
    expect(page.get_by_role("region", name="Proposal")).to_contain_text("Searched but not reusable")
    acknowledge_cautions(page)
    page.get_by_role("button", name="Confirm and stay").click()
    expect(page.locator("#decisions li")).to_contain_text(["In effect", "Superseded"])
    first.refresh_from_db()
    assert (first.state, first.decision.supersedes.disposition) == (State.DECIDED, "DUPLICATE")
