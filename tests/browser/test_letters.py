from playwright.sync_api import expect

from tests.support.cases import partial_case
from tests.support.closing import confirmed, searched
from tests.support.letters import REQUESTER
from tests.support.mail_server import mail_server

FILES = {"émails 2024.pdf": b"%PDF 2024\r\n\x00\xff", "notes.txt": b"one\ntwo\r\n."}


def test_a_partial_is_closed_and_its_letter_arrives_once_with_the_files(visit, office, officer, settings):
    case = searched(confirmed(partial_case(**REQUESTER), officer), officer, FILES)
    with mail_server(settings) as inbox:
        page = visit(officer, case.get_absolute_url())
        page.get_by_role("link", name="Check and close").click()
        page.get_by_label("Anyone").check()
        page.get_by_role("button", name="Release and close").click()
        page.get_by_role("link", name="Write to the requester").click()
        page.get_by_role("link", name="Final response").click()
        expect(page.get_by_role("article", name="The letter")).to_contain_text("Dear Mara Quill,")

        page.get_by_text("Edit the wording").click()
        text = page.get_by_label("Text", exact=True)
        text.fill(text.input_value().replace("Sincerely", "Reply by 1 May 2031.\n\nSincerely"))
        send = page.get_by_role("button", name="Email it to mara@example.org")
        send.click()
        expect(page.get_by_text("The date 1 May 2031 is not this case's own.")).to_be_visible()
        assert inbox.messages == []

        page.get_by_role("button", name="Go back to the template's text").click()
        expect(page.get_by_role("article", name="The letter")).not_to_contain_text("2031")
        send.click()
        expect(page.get_by_role("region", name="Delivery")).to_contain_text("Sent by email")
    assert inbox.recipients == ["mara@example.org"]
    assert "We are releasing the records that you asked for, in full." in inbox.text
    assert inbox.attachments == FILES
