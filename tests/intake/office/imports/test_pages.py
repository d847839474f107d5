import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from intake.casework.cases.models import Case
from intake.office.imports.models import LogImport, Stage
from intake.office.imports.tasks import work_on_import
from priors.models import Prior
from tests.support.imports import HEADER, QUARRY, as_posted, imported, line
from tests.support.logs import xlsx


@pytest.fixture
def client(office, signed_in, admin):
    return signed_in(admin)


def upload(client, log):
    data = log.encode() if isinstance(log, str) else log
    return client.post("/imports/", {"file": SimpleUploadedFile("old.csv", data)}, follow=True)


def press(client, page, button, **changes):
    data = as_posted(page.context["form"], **changes) | {"shown": page.context["preview"].stamp, button: ""}
    return client.post(page.context["job"].get_absolute_url(), data, follow=True)


def test_nothing_is_added_until_the_preview_is_accepted_and_a_worker_has_run(client):
    page = upload(client, HEADER + line(closing="Granted"))
    assert "1 request found" in page.text
    assert "Please say" in page.text
    assert "0 of 1 requests read" in press(client, page, "start", phrase0="released_in_part").text
    assert not Prior.with_unpublished.filter(reference="L-1").exists()
    job = LogImport.objects.get()
    work_on_import(job.pk)
    assert "1 prior added" in client.get(job.get_absolute_url()).text
    assert Prior.objects.get(reference="L-1").production.status == "released_in_part"


def test_a_correction_is_previewed_before_it_is_imported_and_keeps_the_other_choices(client):
    page = upload(
        client, f"ID,Received,Subject,Notes,Disposition\nL-1,2025-01-10,Maps of it,{QUARRY},Granted\n"
    )
    page = press(client, page, "start", text="D", phrase0="released_in_full")
    assert LogImport.objects.get().stage == Stage.DRAFT
    assert page.context["preview"].samples[0].text == QUARRY
    press(client, page, "start")
    work_on_import(LogImport.objects.get().pk)
    entry = Prior.objects.get(reference="L-1").entry()
    assert (entry.subject, entry.status) == (QUARRY, "released_in_full")


def test_another_sheet_can_be_chosen(client):
    header = ["ID", "Received", "Subject"]
    sheets = {
        "New": [header, ["N-1", "2025-01-10", "New maps"]],
        "Old": [header, ["O-1", "2020-01-10", "Old maps"]],
    }
    page = press(client, upload(client, xlsx(sheets, hidden=["Old"])), "update", sheets=["Old"])
    assert [row.reference for row in page.context["preview"].samples] == ["O-1"]


def test_a_table_that_is_not_understood_cannot_be_imported_as_it_is(client):
    page = press(client, upload(client, "1,2\n3,4\n"), "start")
    assert page.status_code == 422
    assert "found no column of descriptions" in page.text


@pytest.mark.parametrize(("data", "cause"), [(b"%PDF-1.7", "not a CSV"), (b"", "The file is empty")])
def test_a_file_that_is_no_log_is_refused_with_its_cause(client, data, cause):
    page = upload(client, data)
    assert (page.status_code, cause in page.text, LogImport.objects.count()) == (422, True, 0)


def test_a_stopped_import_is_not_run(client):
    press(client, upload(client, HEADER + line()), "start")
    job = LogImport.objects.get()
    client.post(f"/imports/{job.pk}/stop/")
    work_on_import(job.pk)
    assert "Stopped: none of it" in client.get(job.get_absolute_url()).text
    assert not job.rows.exists()


def test_open_rows_can_be_brought_in_afterwards_once(client):
    job = imported(HEADER + line(closing="Assigned", closed=""))
    for _ in range(2):
        client.post(f"/imports/{job.pk}/requests/")
        work_on_import(job.pk)
    assert Case.objects.get().external_reference == "L-1"


def test_the_report_names_each_row_and_keeps_formulas_as_text(client):
    job = imported(HEADER + line("=1+1", closing="Withdrawn"))
    report = b"".join(client.get(f"/imports/{job.pk}/report.csv").streaming_content).decode()
    assert '"2","2","\'=1+1","Closed without a search"' in report


def test_the_list_of_rows_takes_a_fixed_number_of_queries(client):
    counts = []
    for size in (1, 6):
        job = imported(HEADER + "".join(line(f"L{size}-{number}") for number in range(size)))
        client.get("/imports/")
        with CaptureQueriesContext(connection) as queries:
            client.get(job.get_absolute_url())
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_only_an_admin_may_import(office, signed_in, supervisor):
    job, client = imported(HEADER + line()), signed_in(supervisor)
    for path in ("", "names/", "template.csv", f"{job.pk}/", f"{job.pk}/report.csv"):
        assert client.get(f"/imports/{path}").status_code == 403


def test_a_file_is_recognised_and_its_corrections_are_offered_again(client):
    log = (
        "ID,Received,Logged,Description,Disposition\n"
        f"L-1,2025-01-10,2025-01-03,{QUARRY},Granted\nL-2,2025-01-11,2025-01-04,{QUARRY},Assigned\n"
    )
    page = press(client, upload(client, log), "update", received="C")
    granted = next(
        field for phrase, field in page.context["form"].phrase_fields() if phrase.words == "Granted"
    )
    press(client, page, "start", open_as_requests="on", **{granted.name: "released_in_part"})
    work_on_import(LogImport.objects.get().pk)
    before = Prior.objects.count(), Case.objects.count()

    again, longer = upload(client, log), upload(client, f"{log}L-3,2025-02-10,2025-02-03,Maps,Granted\n")
    assert "This file was imported on" in again.text
    assert "the same headings" in longer.text
    for form in (again.context["form"], longer.context["form"]):
        assert (form["received"].value(), form[granted.name].value()) == ("C", "released_in_part")
    imported(log, open_as_requests=True)
    assert (Prior.objects.count(), Case.objects.count()) == before
