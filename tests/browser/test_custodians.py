from datetime import date
from zipfile import ZipFile

from playwright.sync_api import expect

from intake.casework.cases.actions.opening import assign
from intake.casework.custodians.actions.contacts import set_contacts
from intake.casework.custodians.models import Contact
from intake.casework.features.actions import switch
from intake.casework.features.models import Feature
from tests.support.browser import PATIENCE_MS
from tests.support.cases import QUARRY_TEXT, proposed_case, unread_case
from tests.support.closing import confirmed, priors_of
from tests.support.custodians import link_in
from tests.support.mail_server import mail_server

FOUND = b"%PDF emails\r\n\x00\xff"


def answer_as_custodian(page):
    expect(page.get_by_role("main")).to_contain_text("permitting of the Riverside quarry")
    assert "Wrenfield" not in page.content()
    upload = {"name": "emails.pdf", "mimeType": "application/pdf", "buffer": FOUND}
    page.get_by_label("Files", exact=True).set_input_files([upload])
    page.get_by_label("Your name").first.fill("Imre Halloran")
    page.get_by_label("Yes, we found records").check()
    page.get_by_label("What did you search?").fill("The permit writers' mailboxes")
    page.get_by_label("Up to what date").fill("2025-12-31")
    page.get_by_label("Yes, all of it").check()
    page.get_by_label("Hours spent").fill("2.5")
    page.get_by_role("button", name="Send the answer").click()
    expect(page.get_by_role("main")).to_contain_text("Your answer has gone to the records office")


def test_from_the_custodians_mail_to_closing_the_officer_types_nothing(
    visit, chromium, office, officer, settings
):
    switch(Feature.CUSTODIAN_LINKS, on=True, actor=None)
    set_contacts("Permitting Office", [Contact(email="permits@example.org")], actor=None)
    case = unread_case(f"{QUARRY_TEXT}\n\nSincerely,\nTobias Wrenfield", requester_name="Tobias Wrenfield")
    page = visit(officer, case.get_absolute_url())
    expect(page.get_by_role("region", name="Proposal")).to_contain_text("Partly searched")
    confirmed(case, officer)
    page.reload()
    page.get_by_role("link", name="Go to the search").click()
    with mail_server(settings) as inbox:
        page.get_by_role("link", name="Send the order with a link").click()
        page.get_by_role("button", name="Mail the order").click()
        expect(page.get_by_role("main")).to_contain_text("The order was mailed to permits@example.org")
    assert "Wrenfield" not in inbox.text

    with chromium.new_context(java_script_enabled=False, viewport={"width": 375, "height": 800}) as phone:
        phone.set_default_timeout(PATIENCE_MS)
        custodian = phone.new_page()
        custodian.goto(link_in(inbox.messages[0]))
        answer_as_custodian(custodian)

        page.get_by_role("link", name="What's new").click()
        page.get_by_role("link", name=case.reference).click()
        page.get_by_role("link", name="Check and accept the answer").click()
        page.get_by_role("button", name="Accept the answer").click()
        page.get_by_label("Review of emails.pdf").select_option("whole")
        page.get_by_role("button", name="Save the review").click()
        page.get_by_role("link", name="Check and close").click()
        page.get_by_label("Anyone").check()
        page.get_by_role("button", name="Release and close").click()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download all as a zip").click()

        custodian.reload()
        expect(custodian.get_by_role("main")).to_contain_text("has accepted your answer")
    with ZipFile(download.value.path()) as archive:
        assert archive.read("emails.pdf") == FOUND
    [prior], search = priors_of(case), case.searches.get()
    assert (prior.window_from, prior.window_to) == (date(2024, 7, 1), date(2025, 12, 31))
    assert (search.searched, float(search.hours)) == ("The permit writers' mailboxes", 2.5)


def test_ticks_outlast_the_queues_refreshing_itself(visit, office, officer, colleague):
    cases = [proposed_case() for _ in range(3)]
    cases[2].update(is_being_read=True)
    page = visit(officer)
    expect(page.get_by_role("button", name="Assign")).to_be_hidden()
    page.get_by_label("Tick all").check()
    page.get_by_label(f"Tick {cases[2]}").uncheck()
    assign(cases[2], officer, actor=officer)
    expect(page.get_by_role("row").last).to_contain_text("You")
    page.get_by_label("Assign the ticked requests to").select_option(label="colleague")
    page.get_by_role("button", name="Assign").click()
    expect(page.get_by_role("main")).to_contain_text("2 requests assigned to colleague")
    assert list(colleague.cases.order_by("pk")) == cases[:2]
