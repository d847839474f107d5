from datetime import date
from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from foia.refusal import RefusedError
from intake.casework.searches.actions.shared_steps import set_scope
from intake.casework.searches.models import FileStatus
from tests.support.closing import close_now, confirmed, marina_case, record
from tests.support.custodians import ANSWER, ordered, path_of, send
from tests.support.pages import form_values, words


def accepting(desk, order):
    """What the page would send, and a function that sends it."""
    address = reverse("accept_answer", args=[order.case, order.search_id])
    values = form_values(desk.get(address))
    return values, lambda **more: desk.post(address, values | more, follow=True)


def test_accepting_fills_in_the_result_and_adds_the_files_unreviewed(case, officer, desk):
    order = ordered(case, officer)
    send(path_of(order), {"emails.pdf": b"%PDF"}, **ANSWER)
    assert not case.files.exists()
    download = desk.get(reverse("order_file", args=[case, order.search_id, order.files.get().pk]))
    assert download.getvalue() == b"%PDF"
    _, press = accepting(desk, order)
    press()
    assert "No answer is waiting" in words(press())
    search, file = case.searches.get(), case.files.get()
    assert (search.found, search.searched, search.narrowed_to) == (True, ANSWER["text"], "")
    assert (search.cutoff, search.pages, search.hours) == (date(2026, 1, 15), 14, Decimal("2.5"))
    assert (file.name, file.status, file.search) == ("emails.pdf", "unreviewed", search)
    assert ANSWER["name"] in words(desk.get(reverse("case_record", args=[case])))


def test_a_partial_search_and_not_ours_enter_as_narrowed(case, officer, desk):
    partial, declined = ordered(case, officer), ordered(confirmed(marina_case(), officer), officer)
    send(path_of(partial), **ANSWER | {"is_whole": "no", "narrowed_to": "Only 2025"})
    send(path_of(declined), do="not_ours", **{"not-ours-name": "Imre", "not-ours-text": "Try Counsel"})
    for order in (partial, declined):
        accepting(desk, order)[1]()
        order.search.refresh_from_db()
    assert partial.search.narrowed_to == "Only 2025"
    assert declined.search.found is False
    assert declined.search.narrowed_to.startswith("Not searched")


def test_all_of_it_is_left_to_the_officer_if_the_custodian_did_not_see_all_of_it(case, officer, desk):
    reworded = ordered(case, officer, words="Only the 2025 emails")
    assumed = ordered(confirmed(marina_case(window_from=None, window_to=None), officer), officer)
    changed = ordered(confirmed(marina_case(), officer), officer)
    set_scope(changed.search, [*changed.search.boxes, *reworded.search.boxes])
    for order in (reworded, assumed, changed):
        send(path_of(order), **ANSWER)
        values, press = accepting(desk, order)
        assert "is_whole" not in values
        assert "still yours to answer" in words(press())


def test_what_came_after_the_page_was_opened_is_not_accepted_unseen(case, officer, desk):
    order = ordered(case, officer)
    send(path_of(order), **ANSWER)
    _, press = accepting(desk, order)
    send(path_of(order), {"late.pdf": b"%PDF"}, do="files")
    send(path_of(order), **ANSWER | {"text": "And the archive"})
    refused = press()
    assert "changed while this page was open" in words(refused)
    assert form_values(refused)["searched"][0].strip() == "And the archive"
    assert case.searches.get().state == "pending"


def test_a_stale_page_keeps_corrections_but_not_the_review_of_unseen_files(case, officer, desk):
    order = ordered(case, officer)
    send(path_of(order), **ANSWER | {"text": "Mail\nDrives"})
    _, press = accepting(desk, order)
    send(path_of(order), {"late.pdf": b"%PDF"}, **ANSWER | {"text": "And the archive", "hours": "4"})
    mine = SimpleUploadedFile("mine.pdf", b"%PDF mine")
    refused = press(searched="Mail\r\nDrives", pages="12", status=FileStatus.WORKING, uploads=mine)
    assert "is kept in “Pages”." in words(refused)
    assert "Choose them again" in words(refused)
    desk.post(reverse("accept_answer", args=[case, order.search_id]), form_values(refused))
    search = case.searches.get()
    assert (search.searched, search.pages, search.hours) == ("And the archive", 12, 4)
    assert case.files.get().status == "unreviewed"


def test_an_answer_that_is_sent_back_is_awaited_again(case, officer, desk):
    order = ordered(case, officer)
    send(path_of(order), **ANSWER)
    address = order.get_absolute_url()
    desk.post(address, form_values(desk.get(address)) | {"text": "The archive too", "send_back": ""})
    order.refresh_from_db()
    assert (order.state, order.answer) == ("waiting", None)


def test_uploads_outlive_a_result_that_is_recorded_by_hand(case, officer, desk):
    order = ordered(case, officer)
    send(path_of(order), {"emails.pdf": b"%PDF"}, do="files")
    record(order.search, officer)
    assert "uploaded files that are not on the case" in words(desk.get(reverse("searches", args=[case])))
    desk.post(reverse("take_order_files", args=[case, order.search_id]))
    assert case.files.get().search == order.search


def test_nothing_found_cannot_enter_the_log_while_uploads_wait(case, officer, desk):
    order = ordered(case, officer)
    send(path_of(order), {"emails.pdf": b"%PDF"}, do="files")
    record(order.search, officer, found=False, pages=None)
    assert "not on the case yet" in words(desk.get(reverse("closing", args=[case])))
    with pytest.raises(RefusedError, match="uploaded, and review them"):
        close_now(case, officer)
