from playwright.sync_api import expect

from foia.accounts.tokens.actions import issue


def test_a_call_can_be_tried_under_the_content_policy_with_nothing_fetched_from_elsewhere(
    visit, live_server, office, officer
):
    secret, page = issue(officer, actor=None), visit(officer)
    complaints, addresses = [], []
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    page.on("request", lambda request: addresses.append(request.url))

    page.goto("/api/docs")
    page.get_by_role("button", name="Authorize").first.click()
    page.locator(".auth-container input").fill(secret)
    page.locator(".auth-container button.authorize").click()
    page.locator(".btn-done").click()
    page.get_by_text("List priors").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()

    expect(page.locator(".live-responses-table")).to_contain_text("P-001")
    assert complaints == []
    assert [
        address for address in addresses if not address.startswith((live_server.url, "data:", "blob:"))
    ] == []
