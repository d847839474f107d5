from datetime import date

import pytest
from django.urls import reverse

from foia.refusal import RefusedError
from intake.casework.cases.actions.proposing import correct_reading
from intake.casework.exemptions.actions import add_exemptions, remove_exemption
from intake.casework.exemptions.models import Exemption
from intake.casework.exemptions.presets import PRESETS
from intake.casework.searches.actions.closing import ClosingAnswers, close, close_as_withdrawn
from intake.casework.searches.actions.files import review_file
from intake.casework.searches.actions.reopening import reopen
from intake.casework.searches.actions.withholding import Withheld, cite_for_files, record_withholding
from intake.casework.searches.models import FileStatus
from intake.oversight.review.actions import set_aside
from intake.triage.reading.result import Reading, ReadItem
from tests.support.closing import (
    attach,
    close_now,
    closed,
    confirmed,
    marina_case,
    marina_emails,
    outgoing,
    record,
    released,
    searched,
)
from tests.support.letters import Writing
from tests.support.pages import form_values, words

B5, B6 = "5 U.S.C. 552(b)(5)", "5 U.S.C. 552(b)(6)"


@pytest.fixture
def case(officer):
    add_exemptions(PRESETS["us-federal"].exemptions, actor=None)
    case = confirmed(marina_case(), officer)
    record(case.searches.get(), officer)
    return case


@pytest.fixture
def add(case, officer):
    return lambda name, status: attach(case, officer, name, name.encode(), case.searches.get(), status)


@pytest.fixture
def desk(officer, signed_in):
    return signed_in(officer)


def save(client, address, **typed):
    return client.post(address, form_values(client.get(address)) | typed)


def test_from_the_files_to_the_letter_nothing_is_typed_twice(case, add, desk, officer):
    emails, advice = add("emails.pdf", FileStatus.REDACTED), add("plan to sue.pdf", FileStatus.WITHHELD)
    of_emails, of_advice = (reverse("file_exemptions", args=[case, one.pk]) for one in (emails, advice))
    assert of_emails in desk.get(reverse("files", args=[case])).text
    save(desk, of_emails, listed=B6, pages_released=12, pages_withheld=2)
    save(desk, of_advice, listed=B5, description="Legal advice", pages_withheld=1)
    for _ in range(2):
        save(desk, reverse("add_withholding", args=[case]), description="A tape", exemptions="Wiretap Act")

    assert close_now(case, officer).exemptions == [B6, B5, "Wiretap Act"]
    body = Writing(desk, case, "final_response").body
    assert f"- {B6}: Personal privacy\n" in body
    assert (
        "Withholding index:\n"
        f"- emails.pdf: released in part (12 pages released, 2 pages withheld in full), under {B6}\n"
        f"- Legal advice: withheld in full (1 page withheld), under {B5}\n"
        "- A tape: withheld in full, under Wiretap Act\n"
    ) in body
    assert "plan to sue" not in body
    assert "A tape (no file): withheld in full" in words(desk.get(reverse("case_record", args=[case])))
    assert "no longer open to changes" in words(save(desk, of_emails, listed=B5))


def test_a_re_release_has_the_index_without_the_descriptions(case, add, desk, officer):
    told = Withheld(exemptions=[B6], description="Your neighbour's complaint", pages_released=4)
    cite_for_files(case, {add("emails.pdf", FileStatus.REDACTED): told}, actor=officer)
    close_now(case, officer)
    remove_exemption(Exemption.objects.get(citation=B6), actor=None)
    later = marina_case()
    assert later.proposal.disposition == "DUPLICATE"
    assert closed(later, officer).closings.get().exemptions == [B6]
    body = Writing(desk, later, "final_response").body
    assert f"emails.pdf: released in part (4 pages released), under {B6}" in body
    assert "neighbour" not in body


def test_an_instalment_gives_only_its_own_files(case, add, desk, officer):
    files = {add("emails.pdf", FileStatus.REDACTED): B6, add("advice.pdf", FileStatus.WITHHELD): B5}
    cite_for_files(case, {file: Withheld(exemptions=[one]) for file, one in files.items()}, actor=officer)
    released(case, officer)
    body = Writing(desk, case, "instalment").body
    assert f"emails.pdf: released in part, under {B6}" in body
    assert B5 not in body


def test_records_with_no_file_keep_a_search_from_being_released_in_full(case, add, officer):
    tape = Withheld(exemptions=[B6], description="A tape")
    record_withholding(case, tape, search=case.searches.get(), actor=officer)
    assert outgoing(case).next_step == "closing"
    add("emails.pdf", FileStatus.WHOLE)
    with pytest.raises(RefusedError, match="redacted or withheld"):
        close_now(case, officer, "released_in_full")
    assert close_now(case, officer).outcome == "released_in_part"


def test_deciding_again_does_not_lose_records_with_no_file(case, desk, officer, supervisor):
    tape = Withheld(exemptions=[B6], description="A tape")
    entry = record_withholding(case, tape, search=case.searches.get(), actor=officer)
    set_aside(case.decision, "The period is shorter", actor=supervisor)
    case.refresh_from_db()
    shorter = Reading("form", (ReadItem(marina_emails(window_to=date(2025, 6, 30))),))
    correct_reading(case, shorter, case.proposal.reading_id, actor=officer)
    case.refresh_from_db()
    searched(confirmed(case, officer), officer)
    with pytest.raises(RefusedError, match="which search found “A tape”"):
        close_now(case, officer)

    address = reverse("withholding", args=[case, entry.pk])
    assert address in desk.get(reverse("closing", args=[case])).text
    save(desk, address, search=case.searches.get(state="done").pk)
    assert close_now(case, officer).outcome == "released_in_part"


def test_one_files_exemption_does_not_cover_another(case, add, desk, officer):
    first, *_ = (add(name, FileStatus.REDACTED) for name in ("a.pdf", "b.pdf", "c.pdf"))
    cite_for_files(case, {first: Withheld(exemptions=[B6], pages_released=9)}, actor=officer)
    with pytest.raises(RefusedError, match=r"Cite the exemptions for b\.pdf and c\.pdf"):
        close_now(case, officer)

    address = reverse("file_exemptions", args=[case, first.pk])
    page = form_values(desk.get(address))
    add("added meanwhile.pdf", FileStatus.REDACTED)
    desk.post(address, page | {"for_the_rest": "on"})
    assert [(str(one), one.exemptions, one.pages_released) for one in outgoing(case).withholding_index] == [
        ("a.pdf", [B6], 9),
        ("added meanwhile.pdf", [], None),
        ("b.pdf", [B6], None),
        ("c.pdf", [B6], None),
    ]
    closing = reverse("closing", args=[case])
    desk.post(closing, form_values(desk.get(closing)) | {"listed": B5, "fit_for_anyone": "yes"})
    assert case.closings.get().exemptions == [B6, B5]


def test_the_closing_form_folds_the_list_away_until_a_file_needs_it(case, add, desk):
    def folded():
        return "552(b)(6)" in words(desk.get(reverse("closing", args=[case])), "//details[not(@open)]")

    add("whole.pdf", FileStatus.WHOLE)
    assert folded()
    add("emails.pdf", FileStatus.REDACTED)
    assert not folded()


def test_an_entry_follows_its_files_review(case, add, officer):
    file = add("emails.pdf", FileStatus.REDACTED)
    cite_for_files(case, {file: Withheld(exemptions=[B6], pages_released=9, pages_withheld=1)}, actor=officer)
    review_file(file, FileStatus.WITHHELD, file.search, actor=officer)
    assert [entry.treatment for entry in outgoing(case).withholding_index] == ["withheld in full"]
    review_file(file, FileStatus.WHOLE, file.search, actor=officer)
    with pytest.raises(RefusedError, match="no longer marked"):
        cite_for_files(case, {file: Withheld(exemptions=[B5])}, actor=officer)
    assert close_now(case, officer).exemptions == []


def test_a_colleagues_change_is_neither_overwritten_nor_closed_on_unseen(case, add, desk, colleague):
    file = add("emails.pdf", FileStatus.REDACTED)
    address, shown = reverse("file_exemptions", args=[case, file.pk]), outgoing(case).token
    page = form_values(desk.get(address))
    cite_for_files(case, {file: Withheld(exemptions=[B5])}, actor=colleague)
    assert "Somebody else changed this" in words(desk.post(address, page | {"listed": B6}))
    with pytest.raises(RefusedError, match="changed while this page was open"):
        close(case, shown, ClosingAnswers(), actor=colleague)


def test_an_entry_with_no_file_can_be_changed_and_removed(case, desk):
    refused = save(desk, reverse("add_withholding", args=[case]), description="A tape")
    assert "Cite at least one exemption." in words(refused)
    save(desk, reverse("add_withholding", args=[case]), description="A tape", listed=B6)
    address = reverse("withholding", args=[case, case.withholdings.get().pk])
    save(desk, address, description="Two tapes")
    assert [(str(one), one.exemptions) for one in case.withholdings.all()] == [("Two tapes", [B6])]
    save(desk, address, remove="")
    assert not case.withholdings.exists()


def test_a_re_release_cites_only_what_was_withheld_from_its_own_search(office, officer, desk):
    add_exemptions(PRESETS["us-federal"].exemptions, actor=None)
    first = confirmed(marina_case(custodians=("Permitting Office", "Enforcement Division")), officer)
    for search in first.searches.all():
        record(search, officer)
        name, cited = search.custodian, B6 if search.custodian == "Permitting Office" else B5
        file = attach(first, officer, f"{name}.pdf", name.encode(), search, FileStatus.REDACTED)
        save(desk, reverse("file_exemptions", args=[first, file.pk]), listed=cited)
    assert set(close_now(first, officer).exemptions) == {B5, B6}

    again = confirmed(marina_case(), officer)
    assert close_now(again, officer).exemptions == [B6]
    body = Writing(desk, again, "final_response").body
    assert (B6 in body, B5 in body) == (True, False)


def test_an_exemption_that_no_longer_applies_is_not_carried_into_a_release_in_full(case, add, desk, officer):
    file = add("advice.pdf", FileStatus.WITHHELD)
    close_now(case, officer, exemptions=[B5])
    reopen(case, "Overturned", actor=officer)
    address = reverse("closing", args=[case])
    assert form_values(desk.get(address))["listed"] == [B5]
    review_file(file, FileStatus.WHOLE, file.search, actor=officer)
    assert "listed" not in form_values(desk.get(address))


def test_what_an_answer_redacted_still_counts_if_the_reopened_case_is_withdrawn(case, add, officer):
    add("emails.pdf", FileStatus.REDACTED)
    close_now(case, officer, exemptions=[B6])
    reopen(case, "One more mailbox", actor=officer)
    assert close_as_withdrawn(case, "", actor=officer).exemptions == [B6]
