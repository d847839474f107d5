"""In a browser, where the content security policy applies to each redirect."""

from playwright.sync_api import expect

from tests.support.sign_on import code_for


def test_a_user_adds_a_second_factor_connects_and_signs_on(office, officer, visit, provider):
    provider.knows("olga", groups=["leads"])

    def approve_at_the_provider():
        page.get_by_role("textbox").first.fill("olga")
        page.get_by_role("button", name="Authorize", exact=True).click()

    page = visit(officer, "/accounts/security/")
    # The provider's page would load its style sheet from elsewhere.
    page.route(lambda url: "//localhost" not in url, lambda route: route.abort())
    page.get_by_role("link", name="Set up a second factor").click()
    secret = page.locator("#key").inner_text()
    page.get_by_label("The code that the app shows").fill(code_for(secret))
    page.get_by_role("button", name="Turn it on").click()
    expect(page.locator("#recovery-codes li")).to_have_count(10)

    page.get_by_role("link", name="Security").click()
    page.get_by_role("button", name="Connect to").click()
    page.wait_for_url(f"{provider.url}/**")
    approve_at_the_provider()
    expect(page.get_by_text("You can now sign in with")).to_be_visible()

    page.get_by_role("button", name="Sign out").click()
    page.get_by_role("link", name="Sign in with").click()
    approve_at_the_provider()
    page.get_by_label("Code").fill(code_for(secret))
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_text("officer (supervisor)")).to_be_visible()
