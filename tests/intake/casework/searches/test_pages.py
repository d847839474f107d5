from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from intake.casework.cases.models import State
from intake.casework.searches.actions.files import review_file
from intake.casework.searches.actions.withdrawing import recall
from intake.casework.searches.models import Appeal, FileStatus, SearchState
from intake.oversight.review.actions import set_aside
from priors.models import Prior
from tests.support.cases import partial_case, proposed_case, unread_case
from tests.support.closing import attach, closed, confirmed, marina_case, record, released, searched
from tests.support.pages import form_values


def result(search, **changes):
    given = {"found": "yes", "searched": "Mailboxes", "cutoff": "2025-12-31", "is_whole": "yes"}
    return given | {"shown": search.token, "status": "unreviewed"} | changes


def test_every_tab_opens_at_every_stage(officer, signed_in):
    cases = [
        unread_case(),
        partial_case(),
        confirmed(partial_case(), officer),
        closed(marina_case(), officer),
    ]
    client = signed_in(officer)
    pages = [reverse(tab, args=[case]) for case in cases for tab in ("searches", "files", "closing")]
    assert {client.get(page).status_code for page in pages} == {200}


def test_a_duplicate_closes_with_nothing_to_fill_in(officer, signed_in):
    case, client = confirmed(proposed_case(), officer), signed_in(officer)
    address = reverse("closing", args=[case])
    assert f'href="{address}">Check and close' in client.get(case.get_absolute_url()).text
    posted = {"shown": client.get(address).context["form"]["shown"].value()}
    assert "Closed: released in full" in client.post(address, posted, follow=True).text
    assert "has been closed" in client.post(address, posted).text
    assert case.closings.count() == 1


def test_a_stale_decision_leads_to_deciding_again(officer, signed_in):
    case, client = confirmed(proposed_case(), officer), signed_in(officer)
    recall(Prior.objects.get(reference="P-001").production, "Unredacted", actor=officer)
    page = client.get(reverse("closing", args=[case])).text
    assert "P-001 cannot be reused" in page
    assert "Release and close" not in page
    assert reverse("supersede", args=[case.decision_id]) in page
    client.post(reverse("supersede", args=[case.decision_id]), {"reason": "It was recalled"})
    case.refresh_from_db()
    assert (case.state, case.proposal.disposition) == (State.PROPOSED, "NO_REUSE_PRIOR")


def test_a_refused_result_keeps_what_was_typed_and_saves_nothing(officer, signed_in):
    search = confirmed(marina_case(record_types=()), officer).searches.get()
    address, client = reverse("search_result", args=[search.case, search.pk]), signed_in(officer)
    for changes, message in [
        ({"is_whole": ""}, "It decides whether"),
        ({"is_whole": "no"}, "Give the words"),
        ({"narrowed_to": "benzene"}, "You gave limiting words"),
        ({"uploads": SimpleUploadedFile("blank.pdf", b"")}, "blank.pdf is empty"),
        (
            {"cutoff": "2024-01-01", "uploads": SimpleUploadedFile("a", b"a")},
            "cut-off must",
        ),
    ]:
        page = client.post(address, result(search, **changes))
        assert (page.status_code, message in page.text, "Mailboxes" in page.text) == (422, True, True)
    assert (search.case.searches.get().state, search.files.count()) == (SearchState.PENDING, 0)


def test_an_upload_is_internal_until_its_review_is_saved(officer, signed_in):
    search, client = confirmed(marina_case(), officer).searches.get(), signed_in(officer)
    address = reverse("files", args=[search.case])
    client.post(
        address, {"uploads": SimpleUploadedFile("a.pdf", b"a"), "search": search.pk, "status": "unreviewed"}
    )
    file = search.files.get()
    assert client.get(address).context["outgoing"].is_empty
    review = {"review": "", f"status-{file.pk}": "whole"}
    token = client.post(address, review, follow=True).context["outgoing"].token
    assert (
        "Release 1 is recorded"
        in client.post(reverse("release", args=[search.case]), {"shown": token}, follow=True).text
    )


def test_an_old_page_does_not_undo_a_colleagues_review(officer, colleague, signed_in):
    case = searched(confirmed(marina_case(), officer), officer)
    file = case.files.get()
    client, address = signed_in(officer), reverse("files", args=[case])
    untouched = form_values(client.get(address), labelled_by="on-the-case") | {"review": ""}
    review_file(file, FileStatus.WITHHELD, file.search, actor=colleague)
    assert client.post(address, untouched).status_code == 302
    clash = client.post(address, untouched | {f"status-{file.pk}": "unreviewed"})
    assert "Somebody else changed this" in clash.text
    assert case.files.get().status == FileStatus.WITHHELD


def test_a_file_from_a_cancelled_search_must_be_placed_before_it_goes_out(officer, signed_in):
    case = confirmed(marina_case(), officer)
    file = attach(case, officer, search=case.searches.get())
    set_aside(case.decision, "Misread", actor=officer)
    search = record(confirmed(case, officer).searches.last(), officer)
    address, client = reverse("files", args=[case]), signed_in(officer)
    before = client.get(address).context["outgoing"]
    assert (before.is_empty, before.to_review) == (True, [file])
    after = client.post(address, {"review": "", f"search-{file.pk}": search.pk}, follow=True).context[
        "outgoing"
    ]
    assert list(after.unsent_files) == [file]


def test_a_production_is_kept_from_its_priors_page(supervisor, signed_in):
    prior, client = Prior.objects.get(reference="P-001"), signed_in(supervisor)

    def post(route, *arguments, **values):
        address = reverse(route, args=arguments)
        assert client.get(address).status_code == 200
        return client.post(address, values, follow=True).text

    assert "old.pdf" in post("add_production_files", prior.pk, uploads=SimpleUploadedFile("old.pdf", b"old"))
    assert "Under appeal" in post("appeal_production", prior.pk, lodged_on="2026-03-04", grounds="Too little")
    post("end_appeal", Appeal.objects.get().pk, result="affirmed", ended_on="2026-03-05")
    assert "May be reused" in client.get(prior.get_absolute_url()).text
    file = prior.production.files.get()
    assert "released by mistake" in post("withdraw_production_file", prior.pk, file.pk, reason="Unredacted")
    assert "already been recalled" in post("recall_production", prior.pk, reason="Unredacted")


def test_the_files_tab_takes_no_more_queries_with_more_files(officer, signed_in):
    search, client, counts = confirmed(marina_case(), officer).searches.get(), signed_in(officer), []
    for batch in ("a", "bcdefg"):
        for name in batch:
            attach(search.case, officer, name, name.encode(), search)
            released(search.case, officer)
        client.get(reverse("files", args=[search.case]))
        with CaptureQueriesContext(connection) as queries:
            client.get(reverse("files", args=[search.case]))
        counts.append(len(queries))
    assert counts[0] == counts[1]
