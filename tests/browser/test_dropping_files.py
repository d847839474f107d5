from datetime import date

from playwright.sync_api import expect

from intake.casework.cases.models import Case
from tests.support.cases import QUARRY_TEXT
from tests.support.request_files import eml, mbox, pdf

DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.dispatchEvent(new DragEvent("drop", {dataTransfer}));
}"""


def test_a_dropped_letter_takes_the_date_under_received(visit, office, officer):
    page = visit(officer, "/requests/new/")
    page.get_by_label("Received").fill("2026-03-04")
    page.evaluate(DROP, ["letter.pdf", list(pdf(f"{QUARRY_TEXT}\n\nSincerely,\nJo Quill"))])
    expect(page.get_by_text("worked out from the request")).to_be_visible()
    assert Case.objects.get().received_on == date(2026, 3, 4)


def test_a_long_mailbox_shows_its_progress_to_the_end(visit, office, officer):
    page = visit(officer, "/requests/new/")
    page.evaluate(DROP, ["in.mbox", list(mbox(*[eml(QUARRY_TEXT)] * 21))])
    expect(page.get_by_role("heading", name="1 request added")).to_be_visible()
    expect(page.get_by_text("20 were already entered")).to_be_visible()
