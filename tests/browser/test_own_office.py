from playwright.sync_api import expect

from intake.casework.cases.models import Case
from intake.office.setup.actions import invite_first_admin
from tests.support.browser import PATIENCE_MS
from tests.support.cases import PASSWORD
from tests.support.request_files import eml

ASK = "Please send all permits for Yellowstone National Park from January 1, 2020 to December 31, 2021."
# Received 15 October 2020: "YELL: Research permits issued in 2020 for thermal features in ..."
PERMITS = "DOI-NPS-2021-000277"


def press(page, name):
    page.get_by_role("button", name=name).click()


def set_up_the_office(page):
    page.goto(f"/setup/?key={invite_first_admin()}")
    page.get_by_label("Username").fill("first")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    press(page, "Make my account")
    page.get_by_label("Name of the office").fill("Park Service")
    page.get_by_role("radio", name="agency").check()
    page.get_by_label("Time zone").select_option("America/Denver")
    press(page, "Continue")
    page.get_by_label("Reuse window").fill("3650")
    press(page, "Continue")
    press(page, "Continue")
    press(page, "Set up the office")
    page.get_by_role("link", name="Finish").click()


def import_the_log_and_accept_its_parks(page, log):
    page.get_by_role("link", name="Import a log").click()
    page.get_by_label("The log").set_input_files(log)
    press(page, "Upload and preview")
    expect(page.get_by_role("region", name="Summary")).to_contain_text("48 requests found, 11 still open")
    expect(page.get_by_label("Partial Grant/Partial Denial")).to_have_value("released_in_part")
    expect(page.get_by_label("Other", exact=True)).to_have_value("unknown")
    press(page, "Import the log")
    page.get_by_role("link", name="recurring names").click()
    for park in ("Yellowstone National Park", "Mount Rushmore National Memorial"):
        expect(page.get_by_role("checkbox", name=park)).to_be_checked()
    press(page, "Add the ticked names as matters")
    expect(page.get_by_role("heading", name="Imported: 21 priors added")).to_be_visible()


def test_from_an_empty_desk_through_a_real_log_to_a_partial(chromium, live_server, worker, shared):
    with chromium.new_context(base_url=live_server.url) as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        set_up_the_office(page)
        import_the_log_and_accept_its_parks(page, shared / "real" / "logs" / "nps_fy2023.csv")

        page.get_by_role("link", name="New request").click()
        mail = {"name": "permits.eml", "mimeType": "message/rfc822", "buffer": eml(ASK)}
        page.locator("#upload [type=file]").set_input_files(mail)
        press(page, "Add the files")
        proposal = page.get_by_role("region", name="Proposal")
        expect(proposal).to_contain_text("Searched but not reusable")

        # Suppose that the old file shows every permit to have been searched, not only one basin's.
        unverified = page.get_by_role("region", name="Unverified priors")
        check = unverified.locator("details", has_text=PERMITS).first
        check.get_by_label("Limited to").fill("")
        check.get_by_label("Yes, all of it").check()
        press(check, f"Verify {PERMITS}")
        expect(proposal).to_contain_text("Partly searched")
    line = Case.objects.get().proposal.line
    assert (line["disposition"], line["matched_priors"]) == ("PARTIAL", [PERMITS])
    assert line["residual_to"] == "2021-12-31"
