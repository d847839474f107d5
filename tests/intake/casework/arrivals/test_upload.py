from dataclasses import replace
from datetime import date, time

from directive.actions import set_clock
from directive.clocks import PRESETS
from foia import storage
from intake.casework.arrivals.models import ArrivedFile
from intake.casework.cases.models import Case, State
from intake.triage.extraction import MAX_FILE_BYTES
from tests.support.cases import QUARRY_TEXT, read
from tests.support.request_files import eml, mbox, pdf, word


def test_a_mail_gives_its_requester_and_its_time_in_the_offices_zone(upload):
    page = upload({"a.eml": eml(QUARRY_TEXT, Date="Thu, 05 Mar 2026 02:30:00 +0000")})
    case = read(Case.objects.get())
    assert page.redirect_chain == [(case.get_absolute_url(), 302)]
    assert (case.requester_name, case.requester_email) == ("Odile Farrant", "odile@example.net")
    assert case.received_on == date(2026, 3, 4)
    assert "4 Mar 2026, 18:30" in page.text
    assert "quarry" in case.subject, "a stock subject line must not name the case"
    assert case.proposal.disposition == "PARTIAL"


def test_mail_after_fridays_cut_off_is_counted_from_monday(upload, admin):
    set_clock(replace(PRESETS["us-ca"], cutoff=time(17)), actor=admin)
    page = upload({"a.eml": eml(QUARRY_TEXT, Date="Fri, 10 Apr 2026 18:40:00 -0700")})
    assert "10 Apr 2026, 18:40" in page.text
    assert Case.objects.get().due_on == date(2026, 4, 23)


def test_the_same_file_twice_is_one_case_whatever_its_name(upload):
    upload({"a.eml": eml(QUARRY_TEXT)})
    page = upload({"copy.eml": eml(QUARRY_TEXT)})
    assert f"already entered, as {Case.objects.get()}" in page.text
    assert ArrivedFile.objects.get().name == "a.eml"


def test_one_form_sent_three_times_is_one_case(desk):
    form = {"text": QUARRY_TEXT, "received_on": "2026-03-04", "page_token": "one page"}
    addresses = {desk.post("/requests/new/", form).url for _ in range(3)}
    assert addresses == {Case.objects.get().get_absolute_url()}


def test_the_same_words_from_two_people_through_one_portal_are_two_cases(upload):
    names = ["Tobias Wrenfield", "Anika Solberg"]
    portal = "Records Portal <no-reply@portal.example>"
    page = upload({f"{name}.eml": eml(f"{QUARRY_TEXT}\n\nSincerely,\n{name}", From=portal) for name in names})
    assert "2 requests added" in page.text
    assert [(case.requester_name, case.requester_email) for case in Case.objects.order_by("pk")] == [
        (name, "") for name in names
    ]
    assert not Case.objects.filter(due_on=None)


def test_a_mail_that_is_only_a_large_pdf_keeps_it_and_reads_its_words(upload, desk):
    letter = pdf(QUARRY_TEXT).replace(b"startxref", b"%" + b"x" * 2_000_000 + b"\nstartxref")
    mail = eml(files=[("letter.pdf", letter)])
    upload({"a.eml": mail})
    assert " ".join(Case.objects.get().text.split()) == QUARRY_TEXT
    copies = {file.name: desk.get(file.get_absolute_url()).getvalue() for file in ArrivedFile.objects.all()}
    assert copies == {"a.eml": mail, "letter.pdf": letter}


def test_an_original_is_served_byte_for_byte_as_a_download_and_only_to_staff(upload, desk, client, office):
    letter = word(QUARRY_TEXT)
    page = upload({"demande é.docx": letter})
    file = ArrivedFile.objects.get()
    response = desk.get(address := file.get_absolute_url())
    assert address in page.text
    assert response.getvalue() == letter
    assert response["Content-Disposition"].startswith("attachment;")
    assert response["Content-Type"] == "application/octet-stream"
    assert client.get(address).url.startswith("/accounts/login/")
    assert desk.get(address.replace(file.case.reference, "RQ-0999")).status_code == 404
    assert file.case.received_on == office.today()
    assert "gives no date of receipt" in page.text


def test_a_locked_pdf_makes_a_case_that_says_so_and_takes_the_text(upload, desk):
    page = upload({"locked.pdf": pdf(QUARRY_TEXT, locked=True)}, arrived_on="2026-03-04")
    case = Case.objects.get()
    assert (case.state, case.subject, case.received_on) == (State.UNREAD, "locked.pdf", date(2026, 3, 4))
    assert "password" in page.text
    desk.post(f"{case.get_absolute_url()}text/", {"supplied-text": QUARRY_TEXT})
    assert read(case).proposal.disposition == "PARTIAL"


def test_a_scan_with_no_words_asks_for_the_text(upload):
    page = upload({"scan.pdf": pdf("")})
    assert Case.objects.get().text == ""
    assert "Type or paste the text" in page.text


def test_bad_files_are_named_and_do_not_cost_the_good_ones(upload):
    page = upload(
        {
            "cut.pdf": b"%PDF-1.4 cut",
            "huge.txt": b"a" * (MAX_FILE_BYTES + 1),
            "good.txt": QUARRY_TEXT.encode(),
        }
    )
    assert "2 files could not be taken" in page.text
    assert "cut.pdf: this pdf file is damaged" in page.text
    assert "huge.txt: the file is larger than the limit of 50 MB." in page.text
    assert Case.objects.get().text == QUARRY_TEXT


def test_a_mailbox_given_again_adds_only_its_new_messages(upload, desk):
    first, second = eml(QUARRY_TEXT), eml("Please send the dairy's permits.", Subject="Dairy permits")
    upload({"inbox.mbox": mbox(first)})
    page = upload({"inbox.mbox": mbox(first, second)})
    assert "1 request added" in page.text
    assert "Already entered" in page.text
    file = Case.objects.get(subject="Dairy permits").arrived_files.get()
    assert file.name == "inbox-2.eml"
    assert desk.get(file.get_absolute_url()).getvalue().strip() == second.strip()


def test_a_mail_dated_in_the_future_is_still_taken_and_says_so(upload, office):
    page = upload({"a.eml": eml(QUARRY_TEXT, Date="Thu, 05 Mar 2099 10:00:00 -0800")})
    assert Case.objects.values_list("received_on", "received_at").get() == (office.today(), None)
    assert "dated 5 Mar 2099, which cannot be right" in page.text


def test_a_file_that_cannot_be_stored_makes_no_case(upload, settings):
    settings.MEDIA_ROOT.write_text("in the way")
    page = upload({"a.txt": QUARRY_TEXT.encode()})
    assert page.status_code == 422
    assert "a.txt: The file could not be stored" in page.text
    assert not Case.objects.exists()
    assert not storage.checksums_in_use()


def test_the_form_is_on_the_new_request_page_and_explains_its_mistakes(upload, desk):
    assert 'action="/requests/upload/"' in desk.get("/requests/new/").text
    page = upload({}, arrived_on="2999-01-01")
    assert page.status_code == 422
    assert "Choose at least one file." in page.text
    assert 'value="2999-01-01"' in page.text
