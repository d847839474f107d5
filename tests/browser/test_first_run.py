from playwright.sync_api import expect

from intake.casework.cases.models import Case
from intake.office.setup.actions import invite_first_admin
from tests.support.cases import PASSWORD
from tests.support.request_files import eml

DROP = """files => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
  const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
  document.querySelector("h1").dispatchEvent(drop);
}"""


def test_from_the_link_to_the_first_proposal_from_dropped_mail(chromium, live_server, worker):
    with chromium.new_context(base_url=live_server.url) as context:
        context.set_default_timeout(60_000)
        page = context.new_page()

        def press(name):
            page.get_by_role("button", name=name).click()

        page.goto(f"/setup/?key={invite_first_admin()}")
        page.get_by_label("Username").fill("first")
        page.get_by_label("Password", exact=True).fill(PASSWORD)
        page.get_by_label("Password again").fill(PASSWORD)
        press("Make my account")
        page.get_by_label("Name of the office").fill("Town of Wren")
        page.get_by_label("A city, county or council").check()
        page.get_by_label("Time zone").select_option("America/Chicago")
        press("Continue")
        page.get_by_label("Reuse window").fill("365")
        press("Continue")
        page.get_by_label("City Attorney").fill("Town Counsel")
        press("Continue")
        press("Set up the office")
        page.get_by_role("link", name="Finish").click()
        page.get_by_role("link", name="New request").click()
        expect(page.get_by_text("drop them anywhere")).to_be_visible()
        asks = [
            "Please send the city attorney's emails about settlements in 2025.",
            "Please send all contracts.",
        ]
        page.evaluate(DROP, [(f"{number}.eml", eml(ask).decode()) for number, ask in enumerate(asks)])
        expect(page.get_by_role("heading", name="2 requests added")).to_be_visible()
        page.get_by_role("link", name="RQ-0001").click()
        expect(page.get_by_role("region", name="Proposal")).to_contain_text(
            "Search Town Counsel for 1 Jan 2025"
        )
    assert Case.objects.count() == 2
