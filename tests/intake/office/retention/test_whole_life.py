"""Cases with a marker in all that anybody typed, from arrival to erasure."""

import re
from datetime import timedelta
from decimal import Decimal
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile, is_zipfile

import pytest
from django.db import connection
from django.urls import reverse

from directive.in_force import in_force
from foia.accounts.tokens.actions import issue
from foia.audit.verification import faults
from foia.ops.backup.saving import save
from intake.api.public.library.actions import approve_summary
from intake.api.public.portal.actions.filing import Filing, file_request
from intake.api.public.portal.actions.mailing import mail_waiting_links
from intake.api.public.portal.actions.replying import withdraw
from intake.casework.appeals.actions import appeal_case, end_appeal, extend_appeal
from intake.casework.arrivals.actions import receive_file
from intake.casework.billing.actions import choose_category, record_payment, void
from intake.casework.cases.actions.opening import Particulars, add_note, correct_particulars
from intake.casework.cases.actions.proposing import correct_reading
from intake.casework.cases.actions.rereading import read_again
from intake.casework.cases.models import Case
from intake.casework.consultations.actions import end_consultation
from intake.casework.consultations.models import ConsultationResult
from intake.casework.decisions.actions import ask_requester, record_answer, refer, send_back, uphold
from intake.casework.identity.actions import record_check
from intake.casework.identity.models import IdentityStatus
from intake.casework.mailbox.actions import set_in_tray
from intake.casework.searches.actions.clearing import clear
from intake.casework.searches.actions.closing import close_as_withdrawn, close_without_search
from intake.casework.searches.actions.reopening import reopen
from intake.casework.searches.actions.withdrawing import withdraw_file
from intake.casework.searches.actions.withholding import Withheld, record_withholding
from intake.casework.searches.models import AppealResult, ClosingKind, FileStatus
from intake.casework.searches.stopped_files import stopped_files
from intake.casework.tracks.actions import determine, record_request, set_track
from intake.casework.tracks.models import DeterminationResult, RequestKind, Track
from intake.office.retention.actions import erase
from intake.office.retention.holds import lift_hold, place_hold
from intake.office.retention.rules import RULES
from intake.oversight.notifications.collecting import collect_events
from intake.oversight.precedents import chores as indexing
from intake.oversight.precedents.history import Asked
from intake.oversight.precedents.repeats import mark_not_the_same
from intake.oversight.record.replay import replay
from intake.oversight.reports.periods import ReportPeriod
from intake.oversight.reports.topics import REPORTS
from intake.oversight.review.actions import add_comment, list_new_decisions, set_aside, set_share
from intake.triage.reading.result import Reading, ReadItem
from tests.support import model_stub
from tests.support.api import Program
from tests.support.before_release import consulted, sign_off_on, signed_off
from tests.support.cases import RECEIVED, confirm_case, override_case, proposed_case, quarry_emails, read
from tests.support.closing import (
    attach,
    close_now,
    closed,
    confirmed,
    marina_case,
    priors_of,
    released,
    searched,
)
from tests.support.crawling import crawl, is_page
from tests.support.custodians import ANSWER, ordered, path_of, send
from tests.support.erasure import columns_holding
from tests.support.fees import invoiced
from tests.support.imports import HEADER, imported, line
from tests.support.incoming_mail import arrives, message
from tests.support.letters import Writing
from tests.support.mail_server import mail_server
from tests.support.request_files import eml

MARKER = "Zyxwold"
ASK = f"Please send emails about the {MARKER} Dairy that mention {MARKER}, from 2024. Thanks, Ann {MARKER}"
TABS = ("case", "searches", "files", "letters", "clock", "closing", "particulars", "case_record")


def said(what):
    return f"{what}, as {MARKER} said"


def charge_and_check(case, officer):
    today = in_force().today()
    record_request(case, RequestKind.EXPEDITION, today, said("Urgent"), actor=officer)
    determine(
        case, RequestKind.EXPEDITION, DeterminationResult.DENIED, today, said("Not urgent"), actor=officer
    )
    set_track(case, Track.COMPLEX, said("Long"), actor=officer)
    choose_category(case, "other", "All other requesters", actor=officer)
    void(invoiced(case, officer, other_costs=50, other_costs_for=said("Postage")), said("No"), actor=officer)
    void(record_payment(case, Decimal(5), today, said("Cash"), actor=officer), said("No"), actor=officer)
    record_check(case, IdentityStatus.VERIFIED, today, said("Passport"), actor=officer)


def by_mail(officer, supervisor, client, monkeypatch):
    """Read by both readers, asked about, overridden twice, searched, written to, reopened and appealed."""
    sender = {"From": f"Ann {MARKER} <{MARKER}@example.net>", "Subject": f"From {MARKER}"}
    mail = eml(ASK, files=[(f"{MARKER}.bin", f"Passport of {MARKER}".encode())], **sender)
    (case,) = (receipt.case for receipt in receive_file(f"{MARKER}.eml", mail, actor=officer))
    read(case)
    with model_stub.ModelStub(model_stub.reply(model_stub.item(limits=[f"mention {MARKER}"]))) as model:
        model.install(monkeypatch)
        read_again(case, ask_model=True, actor=officer)
        read(case)
    details = {
        name: f"{MARKER} {name}" for name in ("external_reference", "requester_org", "requester_address")
    }
    kept = {name: getattr(case, name) for name in ("subject", "requester_name", "requester_email")}
    correct_particulars(case, Particulars(received_on=RECEIVED, **details, **kept), actor=officer)
    add_note(case, said("Rang"), actor=officer)
    for subject in (f"Re: {case}", f"Lunch with {MARKER}"):
        files = [(f"{MARKER}.bin", said(subject).encode())]
        reply = arrives(message(said("Hello"), files=files, From=sender["From"], Subject=subject))
        set_in_tray(reply, False, reply.version, actor=officer)
    ask_requester(case, said("Which dairy"), RECEIVED, actor=officer)
    record_answer(case, said("The quarry"), RECEIVED, actor=officer)
    scope = Reading("form", (ReadItem(quarry_emails(), limits=(f"that mention {MARKER}",)),))
    correct_reading(case, scope, case.proposal.reading_id, actor=officer)
    send_back(override_case(case, officer, reason=said("Missed")), said("No"), actor=supervisor)
    case.refresh_from_db()
    set_aside(override_case(case, officer, reason=said("Again")), said("Second thoughts"), actor=officer)
    case.refresh_from_db()
    decision = override_case(case, officer, reason=said("A drive was missed"))
    add_comment(decision, said("See"), actor=officer)
    uphold(decision, said("Yes"), actor=supervisor)
    Writing(client, case, "extension", reason=said("In storage")).press("send")
    lift_hold(place_hold(case, said("A lawsuit"), actor=officer), said("Settled"), actor=supervisor)
    link = path_of(ordered(case, officer, words=said("Emails"), may_name_requester=True))
    typed = {"name": MARKER, "text": said("Drives"), "is_whole": "no", "narrowed_to": said("One year")}
    send(link, **ANSWER | typed)
    collect_events()
    searched(case, officer, {f"For {MARKER} emails.pdf": b"%PDF emails"}, searched=said("Mailboxes"))
    wrong = attach(case, officer, "wrong.pdf", b"%PDF wrong")
    asked = consulted(case, officer, [wrong], party=said("The dairy"), question=said("Any harm"))
    end_consultation(asked, ConsultationResult.NO_OBJECTION, in_force().today(), said("None"), actor=officer)
    with sign_off_on():
        signed_off(case, officer, supervisor, said("Please"), said("Fine"))
    released(case, officer)
    withdraw_file(wrong, said("Not theirs"), actor=officer)
    attach(case, officer, f"{MARKER} again.pdf", b"%PDF wrong")
    clear(case, [file.token for file in stopped_files(case)], said("Theirs after all"), actor=supervisor)
    for name in ("draft", "notes"):
        own = attach(case, officer, said(name), said(name).encode(), status=FileStatus.WORKING)
    withdraw_file(own, said("Stray"), actor=officer)
    record_withholding(case, Withheld(description=said("A tape"), exemptions=["Privacy"]), actor=officer)
    charge_and_check(case, officer)
    close_now(case, officer, note=said("Done"))
    reopen(case, said("More"), actor=officer)
    close_now(case, officer)
    Writing(client, case, "final_response").press("download")
    appeal = appeal_case(case, in_force().today(), said("Too little"), actor=officer)
    extend_appeal(appeal, appeal.due_on + timedelta(1), said("Boxes"), actor=officer)
    end_appeal(appeal, AppealResult.AFFIRMED, in_force().today(), said("Enough"), actor=officer)
    return case


def by_api(officer):
    sent = {"text": ASK, "received": str(RECEIVED), "requester_name": MARKER}
    reply = Program(issue(officer, actor=None)).post(
        "/api/requests", sent, headers={"Idempotency-Key": MARKER}
    )
    case = read(Case.objects.get(reference=reply.json()["reference"]))
    refer(case, "The Dairy Board", said("Theirs"), actor=officer)
    return case


def from_a_log(officer):
    """Imported twice, and opened as a request only the second time."""
    log = HEADER + line() + line(f"{MARKER}-7", ASK, "Open", closed="")
    imported(log)
    case = read(imported(log, open_as_requests=True).rows.exclude(case=None).get().case)
    close_as_withdrawn(case, said("Not wanted"), actor=officer)
    return case


def from_a_signed_file(officer):
    signed = f"Please send the quarry's emails from 2019.\n\nSincerely,\nDi {MARKER}\ndi@{MARKER}.example"
    (receipt,) = receive_file("letter.txt", signed.encode(), actor=officer)
    case = read(receipt.case)
    told = {"explanation": said("Online"), "address": f"https://example.org/{MARKER}"}
    close_without_search(case, ClosingKind.ALREADY_PUBLIC, **told, actor=officer)
    return case


def by_the_form():
    details = {name: f"{MARKER} {name}" for name in ("name", "organisation", "address")}
    case = file_request(Filing(visit=MARKER, text=ASK, email=f"{MARKER}@example.net", **details))
    mail_waiting_links()
    withdraw(read(case), said("Found it"))
    return case


def left_with_a_custodian(officer):
    case = confirmed(marina_case(), officer)
    send(path_of(ordered(case, officer)), {f"{MARKER} found.txt": said("Found").encode()}, do="files")
    close_as_withdrawn(case, "", actor=officer)
    return case


def sent_again(officer):
    return closed(proposed_case(text=ASK, requester_name=f"Bo {MARKER}"), officer)


def texts_in(data):
    if is_zipfile(BytesIO(data)):
        with ZipFile(BytesIO(data)) as archive:
            return [
                text for name in archive.namelist() for text in (name.encode(), *texts_in(archive.read(name)))
            ]
    return [data]


def is_marked(value):
    data = bytes(value) if isinstance(value, bytes | memoryview) else str(value).encode()
    return any(MARKER.lower().encode() in text.lower() for text in texts_in(data))


def marked_places(settings, backup):
    places = columns_holding(MARKER)
    save(backup)
    files = {"stored file": settings.DATA_DIR.rglob("*"), "backup": [backup]}
    if connection.vendor == "sqlite":
        files["database file"] = [Path(connection.settings_dict["NAME"] + end) for end in ("", "-wal")]
    return places | {
        kind
        for kind, paths in files.items()
        for path in paths
        if path.is_file() and is_marked(path.read_bytes())
    }


def report_figures():
    return {
        (slug, table.key): table.rows
        for slug, report in REPORTS.items()
        for table in report.tables(ReportPeriod(None, None), in_force())
        # That one quotes requests, so an erased one leaves it.
        if slug != "subjects"
    }


def catch_up():
    list_new_decisions()
    while indexing.step():
        pass


@pytest.mark.django_db(transaction=True)
def test_nothing_is_left_and_nothing_else_is_lost(
    under, officer, supervisor, admin, signed_in, retention_ends, settings, monkeypatch, tmp_path
):
    monkeypatch.setenv("FOIA_EMBEDDING_MODEL", "off")
    under("us-federal", "2026-03-06")
    set_share(100, actor=supervisor)
    cases = [by_api(officer), from_a_log(officer), sent_again(officer), from_a_signed_file(officer)]
    with mail_server(settings):
        cases += [by_the_form(), left_with_a_custodian(officer)]
        cases.append(by_mail(officer, supervisor, signed_in(officer), monkeypatch))
    approve_summary(cases[2], f"Emails about the {MARKER.lower()} dairy", actor=officer)
    mark_not_the_same(cases[2], Asked("", cases[0]), actor=officer)
    # It rests on the narrowed prior, and its officer is shown the reason for the override.
    bystander = proposed_case(requester_name="Cy Other")
    confirm_case(bystander, officer)
    retention_ends()
    catch_up()
    numbers = [case.number for case in cases]
    assert [rule.model.__name__ for rule in RULES if not rule.rows(numbers).exists()] == ["Erasure"]
    before, figures = marked_places(settings, tmp_path / "before.zip"), report_figures()
    assert {"stored file", "backup", "cases_priorsnapshot.content", "cases_languagemodelcall.reply"} <= before

    erase(cases, kept=(), actor=admin)

    assert marked_places(settings, tmp_path / "after.zip") == set()
    assert list(faults()) == []
    assert report_figures() == figures
    assert all(replay(proposal).is_same for case in cases for proposal in case.proposals.all())
    assert Case.objects.get(pk=bystander.pk).requester_name == "Cy Other"
    assert uphold(cases[2].decisions.get(review__cause="drawn"), "", actor=supervisor).upheld
    catch_up()
    assert marked_places(settings, tmp_path / "later.zip") == set()

    own = re.compile(rf"/requests/({'|'.join(map(str, cases))})/|/review/\d")
    starts = [reverse(tab, args=[case]) for case in cases for tab in TABS]
    starts += [reverse("review", args=[one.pk]) for one in cases[-1].decisions.exclude(disposition="")]
    for address, response, body in crawl(signed_in(admin), starts, own.match):
        assert response.status_code == 200, address
        assert not is_page(response) or b"This case was erased" in body, address
    assert signed_in(admin).get(priors_of(cases[-1])[0].get_absolute_url()).status_code == 200
