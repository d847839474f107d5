"""A request's identifier is found in stored files, for as long as they are releasable."""

import shutil
from io import BytesIO

import openpyxl
import pypdfium2 as pdfium
import pytest

from intake.casework.searches.actions.withdrawing import recall, withdraw_file
from intake.casework.searches.models import CaseFile, FileStatus
from intake.oversight.file_index import chores
from intake.oversight.file_index.models import FileIdentifier, IndexedFile
from intake.oversight.precedents.actions import rebuild_case_entries
from intake.oversight.precedents.panel import Panel
from intake.triage.extraction.pages import pages_safely
from tests.support.cases import proposed_case
from tests.support.closing import attach, closed, confirmed, marina_case, marina_emails, priors_of
from tests.support.pages import words
from tests.support.request_files import eml, pdf, scan, word

REPORT = "Collision report CR-2024-118734, as filed by the officer."


def pdf_of(*pages):
    whole, saved = pdfium.PdfDocument.new(), BytesIO()
    for page in pages:
        whole.import_pages(pdfium.PdfDocument(page))
    whole.save(saved)
    return saved.getvalue()


def workbook(text):
    book, saved = openpyxl.Workbook(), BytesIO()
    book.active.append(["Title", text])
    book.save(saved)
    return saved.getvalue()


def index_files():
    while chores.step():
        pass


def asking(text="Please send report 24-118734"):
    return proposed_case(marina_emails(), text=text)


@pytest.mark.usefixtures("office")
def test_the_file_and_page_are_named_until_it_is_withdrawn(signed_in, officer):
    first = marina_case()
    confirmed(first, officer)
    closed(first, officer, files={"crashes.pdf": pdf_of(pdf("A cover letter."), pdf(REPORT))})
    index_files()
    case = asking()
    shown = words(signed_in(officer).get(case.get_absolute_url()), "//section[@id='asked-before']")
    assert f"CR-2024-118734 is in crashes.pdf, page 2, kept with {priors_of(first)[0]}" in shown
    assert Panel(asking("Permit BP-24-118734")).in_files == []

    withdraw_file(CaseFile.objects.get(), "Another person's report", actor=officer)
    assert Panel(case).in_files == []
    index_files()
    assert not FileIdentifier.objects.exists()


@pytest.mark.usefixtures("office")
def test_only_releasable_files_are_read_and_a_damaged_one_stops_nothing(officer, caplog):
    first = marina_case()
    confirmed(first, officer)
    attach(first, officer, "damaged.pdf", b"%PDF-1.4 cut short")
    attach(first, officer, "notes.txt", f"{REPORT} Ours.".encode(), status=FileStatus.WORKING)
    attach(first, officer, "list.txt", REPORT.encode())
    index_files()
    assert [(one.name, one.where, one.holder) for one in Panel(asking()).in_files] == [
        ("list.txt", "", first.reference)
    ]
    assert "was not indexed: this pdf file is damaged" in caplog.text

    # As erasure leaves a file that never went out.
    CaseFile.objects.all().delete()
    rebuild_case_entries(first)
    assert not IndexedFile.objects.exists()


@pytest.mark.usefixtures("office")
@pytest.mark.parametrize("why", ["recalled", "requester_only", "withheld", "own_records"])
def test_a_file_that_could_not_go_out_is_not_named(officer, why):
    text = "The emails that mention me." if why == "own_records" else ""
    first = confirmed(proposed_case(marina_emails(), text=text), officer)
    attach(first, officer, "list.txt", REPORT.encode(), first.searches.get())
    if why == "withheld":
        attach(first, officer, "copy.txt", REPORT.encode(), status=FileStatus.WITHHELD)
    elif why != "own_records":
        closed(first, officer, files={}, fit_for_anyone=why == "recalled")
    if why == "recalled":
        recall(priors_of(first)[0].production, "Sent by mistake", actor=officer)
    index_files()
    assert FileIdentifier.objects.exists()
    assert Panel(asking()).in_files == []


@pytest.mark.parametrize(("name", "make"), [("a.docx", word), ("a.eml", eml), ("a.xlsx", workbook)])
def test_other_kinds_of_file_have_no_pages(tmp_path, name, make):
    (tmp_path / "stored").write_bytes(make(REPORT))
    ((number, text),) = pages_safely(name, tmp_path / "stored")
    assert (number, REPORT in text) == (None, True)


@pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")
def test_a_scanned_page_is_recognised(tmp_path):
    (tmp_path / "stored").write_bytes(pdf_of(pdf("A cover letter."), scan(REPORT)))
    assert [number for number, text in pages_safely("a.pdf", tmp_path / "stored") if "118734" in text] == [2]
