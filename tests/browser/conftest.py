"""The tour: a copy of every page of ours, for the tests that hold them all to a rule."""

from datetime import date, timedelta

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.loader import render_to_string
from django.test import Client, override_settings
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from directive.actions import retire_term
from directive.models import Topic
from intake.api.public.library.models import Publication
from intake.api.public.portal.actions.links import make_link, revoke_links
from intake.casework.arrivals.tasks import start_if_long
from intake.casework.cases.models import Case, State
from intake.casework.consultations.models import Consultation
from intake.casework.decisions.actions import ask_requester
from intake.casework.searches.actions.withdrawing import withdraw_file
from intake.casework.searches.actions.withholding import Withheld, record_withholding
from intake.casework.searches.models import Appeal, CaseFile, FileStatus
from intake.office.demo.playing import play
from intake.office.demo.sample import sample_office, script
from intake.office.imports.models import LogRow
from intake.office.retention.actions import set_period
from intake.office.retention.models import LegalHold
from intake.office.setup.actions import invite_first_admin
from intake.office.setup.loading import load_office
from intake.oversight.asked_before.joining import work_together
from priors.models import Subject
from tests.support import imports
from tests.support.cases import PASSWORD, QUARRY_TEXT, partial_case, proposed_case, quarry_emails, read
from tests.support.closing import attach, confirmed, marina_case, marina_emails, searched
from tests.support.custodians import tour_orders
from tests.support.documents import false_redaction
from tests.support.incoming_mail import arrives, message
from tests.support.library import addresses_of, read_published_files
from tests.support.pages import form_values
from tests.support.priors import prior
from tests.support.request_files import eml, mbox, scan
from tests.support.sign_on import code_for
from tests.support.time_travel import make_it
from tests.support.tour import Tour


def tour_the_first_run(tour, client):
    answers = {
        "name": "Town of Wren",
        "kind": "city",
        "time_zone": "America/Chicago",
        "reuse_window_days": 365,
    }
    for step in ("office", "reuse", "custodians"):
        address = reverse("first_run", args=[step])
        tour.get(client, address)
        client.post(address, form_values(client.get(address)) | answers)
    tour.get(client, reverse("first_run", args=["check"]))


def tour_signing_in(tour, user):
    link = [urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)]
    tour.crawl(Client(), reverse("login"), reverse("password_reset_confirm", args=link))
    client, set_up = Client(), reverse("set_up_second_factor")
    client.force_login(user)
    tour.keep("recovery codes", client.post(set_up, {"code": code_for(client.get(set_up).context["secret"])}))
    with override_settings(OIDC_ISSUER="http://localhost"):
        tour.get(client, reverse("security"))
        client.logout()
        tour.get(client, reverse("login"))
    client.post(reverse("login"), {"username": user.username, "password": PASSWORD})
    tour.get(client, reverse("mfa_authenticate"))


def first_closed_case():
    return Case.objects.filter(state=State.CLOSED).earliest("number")


def add_what_the_demo_lacks(tour, client, admin):
    """Returns the addresses that no link would lead to, or not soon."""
    mails = [
        SimpleUploadedFile("one.eml", eml(QUARRY_TEXT)),
        SimpleUploadedFile("scan.pdf", scan("A letter")),
    ]
    tour.keep("uploaded", client.post(reverse("upload_requests"), {"uploads": mails}))
    read(Case.objects.latest("number"))
    mailbox = start_if_long("in.mbox", mbox(*[eml(QUARRY_TEXT)] * 21), None, actor=admin)
    log = imports.HEADER + imports.line() + imports.line("L-3", imports.MARINA, "Withdrawn")
    log += imports.line("L-4", imports.MARINA)
    imports.imported(log)
    imports.started(log + imports.line("L-2"), admin)
    client.post(reverse("imports"), {"file": SimpleUploadedFile("old.csv", log.encode())})
    unverified = proposed_case(quarry_emails(window_from=date(2015, 1, 1)))
    ready = searched(confirmed(marina_case(), admin), admin, {"emails.pdf": b"%PDF"})
    files = {"complaint.pdf": false_redaction(), "Quill reply.txt": b"Dear"}
    stopped = searched(
        confirmed(proposed_case(marina_emails(), requester_name="Mara Quill"), admin), admin, files
    )
    redacted = attach(stopped, admin, "notes.txt", b"Notes", status=FileStatus.REDACTED)
    tape = record_withholding(stopped, Withheld(description="A tape", exemptions=["Privacy"]), actor=admin)
    answered = first_closed_case()
    invoiced = Case.objects.filter(invoices__isnull=False, payments__isnull=False).earliest("number")
    follower = marina_case()
    work_together(follower, ready, ready.number, actor=admin)
    # Not a file of the case that came by the form, whose requester's page must still offer one.
    released = CaseFile.objects.filter(case__form_use=None).exclude(releases=None)
    withdraw_file(released.latest("pk"), "A home address", actor=admin)
    consultation, hold = Consultation.objects.awaited().latest("pk"), LegalHold.objects.latest("pk")
    retired, *merged = Topic.objects.order_by("-pk")[:3]
    retire_term("topics", retired.key, actor=admin)
    return [
        mailbox.get_absolute_url(),
        arrives(message("Hello", Subject="Lunch", files=[("menu.bin", b"\0")])).get_absolute_url(),
        *map(reverse, ["upload_requests", "stay_signed_in"]),
        *(reverse(name, args=[unverified]) for name in ("case", "residual")),
        *(
            reverse(tab, args=[case])
            for case in (ready, answered)
            for tab in ("searches", "files", "closing")
        ),
        *(reverse(name, args=[stopped]) for name in ("stopped_files", "file_names", "files")),
        reverse("stopped_production_files", args=[prior("P-001").pk]),
        reverse("file_exemptions", args=[stopped, redacted.pk]),
        reverse("withholding", args=[stopped, tape.pk]),
        reverse("close_without_search", args=[stopped, "already_public"]),
        reverse("withdrawn_files"),
        *(reverse(name, args=[invoiced]) for name in ("fees", "track", "case_record")),
        reverse("void_invoice", args=[invoiced, invoiced.invoices.latest("pk").number]),
        *(reverse(name, args=[ready]) for name in ("identity", "sign_off")),
        reverse("sign_offs"),
        reverse("lift_hold", args=[hold.case, hold.pk]),
        *(
            reverse(f"consultation_{page}", args=[consultation.case, consultation.pk])
            for page in ("answer", "due", "disclosure")
        ),
        reverse("case", args=[follower]),
        reverse("search_as_written", args=[unverified]),
        reverse("answer_from", args=[unverified]),
        reverse("answer_from", args=[unverified], query={"earlier": "L-1"}),
        reverse("work_together", args=[unverified], query={"earlier": ready.reference}),
        reverse("case_record", args=[answered]),
        reverse("release_zip", args=[answered, 1]),
        reverse("verify_prior", args=[prior("L-1").pk]),
        reverse("imported_row", args=[LogRow.objects.get(reference="L-3").pk]),
        reverse("erase_imported", query={"q": "marina"}),
        reverse("imported_names"),
        reverse("subject", args=[Subject.objects.first().pk]),
        *(reverse(name, args=[Appeal.objects.first().pk]) for name in ("extend_appeal", "end_appeal")),
        reverse("first_run", args=["people"]),
        reverse("precedents", query={"q": "quarry"}),
        reverse("restore_term", args=["topics", retired.pk]),
        reverse("merge_terms", args=["topics"], query={"term": [topic.key for topic in merged]}),
    ]


def tour_the_public_pages(tour, officer):
    asked = partial_case()
    ask_requester(asked, "Which quarry?", asked.received_on, actor=officer)
    answered = Case.objects.filter(state=State.CLOSED, form_use__isnull=False).earliest("number")
    pages = [make_link(case, actor=officer).get_absolute_url() for case in (asked, answered)]
    stranger = Client()
    tour.crawl(stranger, reverse("public_front"), *pages, f"{pages[1]}files/all.zip")
    tour.post(stranger, reverse("public_request"), {"text": QUARRY_TEXT})
    tour.keep("too long", stranger.post(reverse("public_request"), {"text": "long " * 500_000}))
    tour.keep("no such public page", stranger.get("/public/nowhere/"))
    revoke_links(asked, actor=officer)
    tour.get(stranger, pages[0])


def tour_the_library(tour, client):
    read_published_files()
    publication, case = Publication.objects.earliest("pk"), Case.objects.latest("number")
    first = publication.production.priors.earliest("pk")
    for address in (*addresses_of(publication), reverse("public_library", query={"q": "furnace"})):
        tour.get(Client(), address)
    for name in ("prior", "take_down", "publish"):
        tour.get(client, reverse(name, args=[first.pk]))
    tour.get(client, reverse("answer_from_library", args=[case, publication.pk]))
    tour.get(client, reverse("summarise", args=[case]))
    tour.post(client, address := reverse("publish", args=[first.pk]), form_values(client.get(address)))


def tour_erasure(tour, signed_in, admin):
    set_period(1, actor=admin)
    with pytest.MonkeyPatch.context() as patch:
        make_it(patch, date.today() + timedelta(90))
        client = signed_in(admin)
        tour.get(client, reverse("retention"))
        tour.get(client, reverse("erase", query={"case": first_closed_case().reference}))


@pytest.fixture
def tour(transactional_db, signed_in, officer, supervisor, monkeypatch, request):
    monkeypatch.setenv("FOIA_EMBEDDING_MODEL", "off")
    tour = Tour()
    tour.crawl(Client(), f"/setup/?key={invite_first_admin()}", "/setup/")
    admin = request.getfixturevalue("admin")
    client = signed_in(admin)
    tour.keep("no office yet", signed_in(officer).get("/"))
    tour_the_first_run(tour, client)

    load_office(sample_office(date.today()))
    play(script(date.today()))
    tour.crawl(client, "/", "/?tab=all", *add_what_the_demo_lacks(tour, client, admin))
    tour_the_public_pages(tour, officer)
    tour_the_library(tour, client)
    tour_orders(tour, client, admin)
    tour_erasure(tour, signed_in, admin)
    tour_signing_in(tour, request.getfixturevalue("colleague"))
    tour.keep("forbidden", signed_in(officer).get(reverse("office")))
    tour.keep("not found", client.get("/nowhere/"))
    tour.pages["server error"] = render_to_string("500.html")
    return tour
