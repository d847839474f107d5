from datetime import date
from zipfile import ZipFile

from playwright.sync_api import expect

from intake.casework.cases.models import Case
from tests.support.cases import QUARRY_TEXT
from tests.support.closing import priors_of

FILES = {"emails 2024.pdf": b"%PDF 2024\r\n\x00\xff", "emails 2025.pdf": b"%PDF 2025"}


def arrive_and_confirm(page, requester, proposed):
    page.goto("/")
    page.keyboard.press("n")
    page.get_by_label("Text of the request").fill(f"{QUARRY_TEXT}\n\nSincerely,\n{requester}")
    page.get_by_label("Received", exact=True).fill("2026-03-04")
    page.get_by_role("button", name="Add the request").click()
    expect(page.get_by_role("region", name="Proposal")).to_contain_text(proposed)
    for caution in page.locator("[name=acknowledged]").all():
        caution.check()
    page.get_by_role("button", name="Confirm and stay").click()


def close_and_download(page):
    page.get_by_role("button", name="Release and close").click()
    expect(page.get_by_role("region", name="Closing")).to_contain_text("Closed: released in full")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download all as a zip").click()
    return download.value.path()


def test_a_closed_partial_answers_the_next_request_byte_for_byte(visit, office, officer):
    page = visit(officer)
    arrive_and_confirm(page, "Tobias Wrenfield", "Partly searched")
    page.get_by_role("link", name="Go to the search").click()
    page.get_by_role("link", name="Record the result").click()
    page.get_by_label("Records were found").check()
    page.get_by_label("What was searched").fill("The permit writers' mailboxes")
    page.get_by_label("Yes, all of it").check()
    page.get_by_label("Files (or add them later)").set_input_files(
        [{"name": name, "mimeType": "application/pdf", "buffer": content} for name, content in FILES.items()]
    )
    page.get_by_role("button", name="Record the result").click()
    for name in FILES:
        page.get_by_label(f"Review of {name}").select_option("whole")
    page.get_by_role("button", name="Save the review").click()
    page.get_by_role("link", name="Check and close").click()
    page.get_by_label("Anyone").check()
    first = close_and_download(page)
    [prior] = priors_of(Case.objects.get())
    assert (prior.window_from, prior.window_to) == (date(2024, 7, 1), date(2025, 12, 31))

    arrive_and_confirm(page, "Anika Solberg", "Already searched")
    page.get_by_role("link", name="Check and close").click()
    again = close_and_download(page)
    assert again.read_bytes() == first.read_bytes()
    with ZipFile(again) as archive:
        assert archive.namelist() == ["MANIFEST.txt", *FILES]
        assert {name: archive.read(name) for name in FILES} == FILES
