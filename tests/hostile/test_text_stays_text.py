"""A request with syntax of every kind in all that its sender controls, through everything that shows it."""

import csv
import logging
import re
from email import message_from_bytes, policy
from io import BytesIO, StringIO
from urllib.parse import quote, urlencode
from zipfile import ZipFile

import docx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from lxml import html

from foia.accounts.tokens.actions import issue
from foia.logs import JsonLines
from intake.casework.cases.actions.proposing import correct_reading
from intake.casework.cases.models import Case
from intake.casework.decisions.actions import refer, uphold
from intake.casework.letters.kinds import LetterKind
from intake.office.retention.actions import set_period
from intake.oversight.precedents import chores as indexing
from intake.oversight.reports.topics import REPORTS
from intake.oversight.review.actions import list_new_decisions
from intake.triage.readers import Readers
from intake.triage.reading.result import Reading, ReadItem
from tests.support.api import Program
from tests.support.cases import RECEIVED, override_case, quarry_emails, read, unread_case
from tests.support.closing import close_now, priors_of, searched
from tests.support.crawling import crawl, is_page
from tests.support.letters import Writing
from tests.support.mail_server import mail_server
from tests.support.request_files import eml

WORD = "Qvx"
MARKUP = (
    f"""'"></textarea></title><qvx qvx=1>{WORD} {{{{ 9|add:31328 }}}}{{% now "Y" %}} {{0}} %s ${{body}}"""
)
HOSTILE = f'=1+1 {MARKUP}\r\nBcc: qvx@example.org\r\n\0\x1b../..\\ \u202e\u2066 OR "a*" NEAR( -b:* & !'
FILE_NAME = '../..\\=1+1 <qvx qvx=1>\u202e\r\nX-Qvx: 1\0{{ 9|add:31328 }}".txt'
# What the template syntax would come to if it were run.
COMPUTED = "31337"
TEXT = f"{HOSTILE}\n\nPlease send emails about the {MARKUP} Dairy that mention {HOSTILE}, from 2024."
TURNS = re.compile("[\u202a-\u202e\u2066-\u2069]")
FIELDS = ("subject", "external_reference", "requester_name", "requester_org", "requester_address")
SEARCH_PAGES = (
    "queue",
    "priors",
    "precedents",
    "matters",
    "admin:priors_prior_changelist",
    "admin:audit_event_changelist",
    "admin:directive_matter_changelist",
)


@pytest.fixture(autouse=True)
def logs_hold_none_of_it(caplog, monkeypatch):
    monkeypatch.setenv("FOIA_EMBEDDING_MODEL", "off")
    for name in ("foia", "intake"):
        caplog.set_level(logging.INFO, name)
    yield
    lines = map(JsonLines().format, caplog.get_records("call"))
    assert [line for line in lines if WORD.lower() in line.lower()] == []


@pytest.fixture
def program(office, officer):
    return Program(issue(officer, actor=None))


def handed_in(program, **changes):
    sent = dict.fromkeys(FIELDS, HOSTILE) | {"requester_email": "ann@example.net", "received": str(RECEIVED)}
    reply = program.post("/api/requests", sent | {"text": TEXT} | changes)
    assert reply.status_code == 201
    return read(Case.objects.get(reference=reply.json()["reference"]))


def uploaded(client):
    sender = {"From": f"=?utf-8?q?{quote(HOSTILE, safe='').replace('%', '=')}?= <ann@example.net>"}
    mail = eml(TEXT, files=[("NAME", b"Attached")], From="SENDER", Subject="SUBJECT")
    mail = mail.replace(b"SENDER", sender["From"].encode()).replace(b"SUBJECT", sender["From"].encode())
    mail = mail.replace(b'filename="NAME"', f"filename*=utf-8''{quote(FILE_NAME, safe='')}".encode())
    name = re.sub('[\r\n"]', "", FILE_NAME) + ".eml"
    client.post(reverse("upload_requests"), {"uploads": [SimpleUploadedFile(name, mail)]})
    return read(Case.objects.latest("number"))


def answered(case, officer, supervisor):
    """Its words become the search's limits, the reasons and the names of files."""
    quoted = case.subject
    scope = Reading("form", (ReadItem(quarry_emails(), limits=(quoted,)),))
    correct_reading(case, scope, case.proposal.reading_id, actor=officer)
    uphold(override_case(case, officer, reason=quoted), quoted, actor=supervisor)
    close_now(searched(case, officer, {FILE_NAME: b"Found"}, searched=quoted), officer, note=quoted)


def check_name(name):
    assert name.isprintable(), name
    assert not re.search(r'[/\\<>:"|?*]|^\.\.?$', name), name


def check_page(body):
    page = html.fromstring(body)
    assert not page.xpath("//qvx | //*[@qvx]")
    assert COMPUTED not in page.text_content().split()
    assert not TURNS.search(" ".join(page.xpath("//h1//text() | //dl[@class='facts']//text()")))


def check_download(response, body):
    """Returns its kind."""
    assert "X-Qvx" not in response
    disposition = message_from_bytes(
        f"Content-Disposition: {response['Content-Disposition']}".encode(), policy=policy.default
    )
    assert disposition.is_attachment()
    check_name(name := disposition.get_filename())
    kind = name.rpartition(".")[2]
    if kind == "csv":
        cells = [cell for row in csv.reader(StringIO(body.decode("utf-8-sig"), newline="")) for cell in row]
        assert not [cell for cell in cells if re.match(r"\s*[=+@]", cell)]
    elif kind == "docx":
        text = "\n".join(paragraph.text for paragraph in docx.Document(BytesIO(body)).paragraphs)
        assert MARKUP in text
        assert not TURNS.search(text)
    elif kind == "zip":
        with ZipFile(BytesIO(body)) as archive:
            for member in archive.namelist():
                for part in member.split("/"):
                    check_name(part or "/")
                if member.endswith(".html"):
                    check_page(archive.read(member))
    return kind if WORD.encode() in body or kind != "csv" else "csv without it"


def test_every_page_and_download(under, program, officer, supervisor, admin, signed_in):
    under("us-federal", "2026-03-06")
    client = signed_in(admin)
    closed, undecided = handed_in(program), uploaded(client)
    answered(closed, officer, supervisor)
    assert undecided.arrived_files.count() == 2
    Writing(client, closed, "final_response").press("download")
    set_period(0, actor=admin)
    list_new_decisions()
    while indexing.step():
        pass
    (prior,) = priors_of(closed)
    tabs = ("case", "searches", "files", "letters", "clock", "closing", "particulars", "case_record")
    starts = [
        *(reverse(tab, args=[case]) for case in (closed, undecided) for tab in tabs),
        *map(reverse, ("queue", "reviews", "review_patterns", "retention", "export_priors")),
        *(reverse("report", args=[slug]) for slug in REPORTS),
        f"{reverse('precedents')}?q={WORD}",
        f"{reverse('erase')}?case={closed}",
        reverse("admin:audit_event_changelist"),
        reverse("admin:priors_prior_change", args=[prior.pk]),
    ]
    wanted = re.compile(rf"/requests/RQ|/review/\d|/priors/{prior.pk}/|/reports/dispositions/\?.*table=")
    showing, kinds = 0, set()
    for address, response, body in crawl(client, starts, wanted.match):
        assert response.status_code == 200, address
        if is_page(response):
            check_page(body)
            showing += MARKUP in html.fromstring(body).text_content()
        else:
            kinds.add(check_download(response, body))
    assert showing > 25
    assert kinds >= {"csv", "docx", "eml", "txt", "zip"}


def test_every_letter_and_its_mail_headers(under, program, officer, supervisor, signed_in, settings):
    under("us-federal", "2026-03-06")
    client, case, elsewhere = signed_in(officer), handed_in(program), handed_in(program)
    refer(elsewhere, "The Dairy Board", "", actor=officer)
    with mail_server(settings) as inbox:
        Writing(client, case, LetterKind.ACKNOWLEDGMENT).press("send")
        Writing(client, case, LetterKind.EXTENSION, reason=case.subject).press("send")
        Writing(client, elsewhere, LetterKind.REFERRAL).press("send")
        Writing(client, handed_in(program), LetterKind.CLARIFICATION, question=case.subject).press("send")
        answered(case, officer, supervisor)
        Writing(client, case, LetterKind.FINAL_RESPONSE, enclose="on").press("send")
    assert inbox.recipients == ["ann@example.net"] * 5
    usual = {
        "content-type",
        "content-transfer-encoding",
        "mime-version",
        "subject",
        "from",
        "to",
        "date",
        "message-id",
    }
    for message in inbox.messages:
        assert {name.lower() for name in message} <= usual
        assert message["Subject"].isprintable()
        text = message.get_body().get_content()
        assert MARKUP in text
        assert COMPUTED not in text.split()
    (enclosure,) = inbox.attachments
    check_name(enclosure)


@pytest.mark.parametrize("words", [HOSTILE, "\0", '"', "'", "%", "\\", "a:* | !b", "NEAR(a b)", "\u202e"])
def test_every_search_box(office, admin, signed_in, words):
    client = signed_in(admin)
    for address in [*map(reverse, SEARCH_PAGES), reverse("vocabulary", args=["matters"])]:
        response = client.get(f"{address}?{urlencode({'q': words})}", follow=True)
        assert response.status_code in (200, 422), address
        check_page(response.content)
    assert client.get(f"/requests/{quote(words, safe='')}/").status_code == 404


def test_the_api_gives_it_back_as_it_came(program):
    case = handed_in(program)
    replies = [program.get(f"/api/requests/{case}"), program.get("/api/requests")]
    assert replies[0].json()["text"] == TEXT.replace("\0", "\ufffd")
    assert replies[0].json()["subject"] == TURNS.sub("", HOSTILE.replace("\0", ""))
    replies += [
        program.post("/api/check", {"id": HOSTILE, "text": TEXT}),
        program.post("/api/requests", {"text": TEXT, "requester_email": HOSTILE}),
        program.get(f"/api/requests/{quote(HOSTILE, safe='')}"),
        program.get(f"/api/requests/{quote(WORD + chr(0))}"),
    ]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 422, 404, 404]
    assert all(
        "json" in reply["Content-Type"] and reply["X-Content-Type-Options"] == "nosniff" for reply in replies
    )


def test_a_refused_form_gives_it_back_as_text(office, officer, signed_in):
    page = signed_in(officer).post(reverse("new_request"), dict.fromkeys((*FIELDS, "text"), HOSTILE))
    assert page.status_code == 422
    assert not html.fromstring(page.content).xpath("//qvx | //*[@qvx]")
    assert MARKUP in html.fromstring(page.content).xpath("//textarea[@name='text']")[0].text


def test_a_failure_that_quotes_it_is_logged_without_it(office, monkeypatch, caplog):
    def fail(readers, text, *args, **options):
        raise ValueError(text)

    monkeypatch.setattr(Readers, "read", fail)
    read(unread_case(TEXT))
    assert "builtins.ValueError" in JsonLines().format(caplog.records[-1])
