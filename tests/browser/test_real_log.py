"""The main job on a real log, from an empty desk to a report that goes out twice."""

import csv
import re
import time
from zipfile import ZipFile

from playwright.sync_api import expect

from intake.casework.cases.models import Case
from priors.models import Prior
from tests.browser.test_own_office import press, set_up_the_office
from tests.support.browser import PATIENCE_MS
from tests.support.services import wait_until

FIRST_DAY_ON_THE_DESK = "2023-05-01"
ONE_REPORT = re.compile(r"Requests copy of report (NP\d{8}), occurring")
REPORT = {"name": "report.pdf", "mimeType": "application/pdf", "buffer": b"%PDF the report\r\n\x00\xff"}


def split_log(source, earlier):
    """Writes the rows before May to `earlier`, and returns the next hundred."""
    with source.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    with earlier.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(row for row in rows if row["received"] < FIRST_DAY_ON_THE_DESK)
    return [row for row in rows if row["received"] >= FIRST_DAY_ON_THE_DESK][:100]


def wait_for(condition, what):
    wait_until(lambda: condition() or time.sleep(1), what, seconds=1200)


def import_the_log(page, log):
    page.get_by_role("link", name="Import a log").click()
    page.get_by_label("The log").set_input_files(log)
    press(page, "Upload and preview")
    press(page, "Import the log")
    expect(page.get_by_role("region", name="Progress")).to_be_visible()
    # The progress page asks again every moment, which slows the worker that shares this process.
    page.goto("about:blank")
    wait_for(Prior.objects.exists, "the import")


def enter(page, text, **fields):
    """Sent by the browser's own session without drawing a page, as there are a hundred."""
    token = next(one["value"] for one in page.context.cookies() if one["name"] == "csrftoken")
    form = {"csrfmiddlewaretoken": token, "text": text} | fields
    assert page.request.post("/requests/new/", form=form, max_redirects=0).status == 302


def close_and_download(page):
    press(page, "Release and close")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download all as a zip").click()
    return download.value.path()


def test_a_real_log_gets_proposals_and_a_report_goes_out_again(
    chromium, live_server, worker, shared, tmp_path
):
    requests = split_log(shared / "real" / "repeats" / "nps.csv", tmp_path / "log.csv")
    with chromium.new_context(base_url=live_server.url) as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        set_up_the_office(page)
        import_the_log(page, tmp_path / "log.csv")

        for row in requests:
            enter(page, row["description"], received_on=row["received"], external_reference=row["reference"])
        entered = Case.objects.filter(external_reference__in=[row["reference"] for row in requests])
        wait_for(lambda: not entered.filter(is_being_read=True).exists(), "readings")
        assert entered.count() == 100
        assert entered.filter(proposal__route="propose").count() >= 90

        new = entered.filter(proposal__disposition="DISTINCT").order_by("pk")
        case, number = next((one, found[1]) for one in new if (found := ONE_REPORT.search(one.text)))
        page.goto(case.get_absolute_url())
        expect(page.get_by_role("heading", level=1)).to_contain_text(number)
        with page.expect_response(re.compile("tick=none")):
            page.get_by_role("link", name="none", exact=True).click()
        expect(page.locator(".htmx-request, .htmx-settling")).to_have_count(0)
        expect(page.locator("[name=custodians][form=decide]:checked")).to_have_count(0)
        page.get_by_role("region", name="Proposal").get_by_label("Field Operations").check()
        press(page, "Confirm, and order these searches")
        page.get_by_role("link", name="Go to the search").click()
        page.get_by_role("link", name="Print or mail the order").click()
        expect(page.locator("article blockquote")).to_contain_text(f"report {number}")

        page.go_back()
        page.get_by_role("link", name="Record the result").click()
        page.get_by_label("Records were found").check()
        page.get_by_label("What was searched").fill("The incident system, by number")
        page.get_by_label("whole and finished record").check()
        page.get_by_label("Files (or add them later)").set_input_files(REPORT)
        page.get_by_label("Review of these files").select_option("whole")
        press(page, "Record the result")
        page.get_by_label("Anyone").check()
        first = close_and_download(page)

        page.goto("/requests/new/")
        page.get_by_label("Text of the request").fill(f"Please send report {number}.")
        press(page, "Add the request")
        expect(page.get_by_role("region", name="Proposal")).to_contain_text("Already searched")
        expect(page.get_by_text("Clear.")).to_be_visible()
        press(page, "Confirm and stay")
        page.get_by_role("link", name="Check and close").click()
        again = close_and_download(page)
        assert again.read_bytes() == first.read_bytes()
        with ZipFile(again) as archive:
            assert archive.read(REPORT["name"]) == REPORT["buffer"]
