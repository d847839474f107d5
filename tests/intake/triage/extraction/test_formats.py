import shutil
import textwrap

import compressed_rtf
import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from directive.decoding import decode
from intake.triage.extraction import extract, safe_name
from tests.support import request_files as files

ASK = (
    "I request the city’s emails about the café at the quarry, as kept by the permitting staff, "
    "from January 1, 2024 through June 30, 2025 — and the following:"
)
TEXT = f"Dear officer,\n\n{ASK}\n\n1. Inspection reports\n2. Invoices\n\nSincerely,\nOdile Farrant"
HTML = (
    f"<html><head><style>p {{margin: 0}}</style></head><body><p>Dear officer,</p><p>{ASK}</p>"
    "<ol><li>Inspection <b>reports</b></li>\n<li><p>Invoices</p></li></ol>"
    "<p>Sincerely,<br>Odile&nbsp;Farrant</p>"
)
RTF = rb"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Arial;}}\f0 %s}" % (
    TEXT.replace("\n", "\\par\n")
    .replace("é", r"\'e9")
    .replace("’", r"\u8217?")
    .replace("—", r"\emdash ")
    .encode()
)
FLOWED = TEXT.replace(ASK, " \n".join(textwrap.wrap(ASK, 60)))
HEAD = b"From: odile@example.net\nSubject: Request\nMIME-Version: 1.0\n"
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32-le", "cp1252", "mac_roman")
SAVED = {
    **{f"{encoding}.txt": TEXT.encode(encoding) for encoding in ENCODINGS},
    "windows.txt": TEXT.replace("\n", " \r\n").encode(),
    "coloured.txt": f"\x1b[32m{TEXT}\x1b[0m".encode(),
    "old-mac.txt": TEXT.replace("\n", "\r").encode("mac_roman"),
    "page.html": HTML.encode("cp1252"),
    "letter.rtf": RTF,
    "utf-8.rtf": rb"{\rtf1 %s}" % TEXT.replace("\n", "\\par\n").encode(),
    "letter.odt": files.odt("".join(f"<text:p>{line}</text:p>" for line in TEXT.split("\n"))),
    "letter.docx": files.word(TEXT),
    "letter.pdf": files.pdf(TEXT),
    "narrow.pdf": files.pdf(TEXT, width=60),
    "plain.eml": files.eml(TEXT),
    "windows.eml": files.eml(TEXT).replace(b"\n", b"\r\n"),
    "notepad.eml": files.eml(TEXT).decode().encode("utf-16"),
    "html.eml": files.eml(html=HTML),
    "both.eml": files.eml(TEXT, html=HTML),
    "stub.eml": files.eml("Please view this in an HTML reader.", html=HTML),
    "flowed.eml": HEAD + b"Content-Type: text/plain; format=flowed\n\n" + FLOWED.encode(),
    "no-charset.eml": HEAD + b"\n" + TEXT.encode("cp1252"),
    "wrong-charset.eml": HEAD + b"Content-Type: text/plain; charset=iso-8859-2\n\n" + TEXT.encode(),
    "odd-charset.eml": HEAD + b"Content-Type: text/plain; charset=x-none\n\n" + TEXT.encode(),
    "wrong-type.eml": HEAD + b"Content-Type: text/plain\n\n" + HTML.encode(),
    "no-parts.eml": HEAD + b"Content-Type: multipart/mixed\n\n" + TEXT.encode(),
    "stray-line.eml": HEAD + b"a badly folded line\nX-Other : 1\n\n" + TEXT.encode(),
    "only-pdf.eml": files.eml(files=[("a.bin", files.pdf(TEXT))]),
    "cover.eml": files.eml(
        "Please see my records request, attached, and confirm receipt.", files=[("a.docx", files.word(TEXT))]
    ),
    "one.mbox": files.mbox(files.eml(TEXT)),
    "plain.msg": files.msg({0x1000: TEXT.replace("\n", "\r\n")}),
    "html.msg": files.msg({0x1013: HTML.encode()}),
    "rtf.msg": files.msg({0x1009: compressed_rtf.compress(RTF)}),
    "cover.msg": files.msg({0x1000: "See attached."}, files.properties({0x3701: files.pdf(TEXT)}, 8)),
}


def read(data, name="request"):
    (arrival,) = extract(name, data, "UTC")
    return arrival


@pytest.mark.parametrize("name", SAVED)
def test_a_request_reads_the_same_however_it_was_saved_or_named(name):
    assert read(SAVED[name], name).text == TEXT
    assert read(SAVED[name], "misnamed.txt").text == TEXT


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(
            (text, encoding)
            for text in (
                "José Muñoz",
                "García",
                "the city’s",
                "“final”",
                "2023–2024",
                "records—all",
                "§ 552",
                "Müller",
            )
            for encoding in ("cp1252", "mac_roman", "utf-16-le", "utf-16-be")
        ),
        ("José Müller, café", "cp850"),
        ("Proszę o udostępnienie informacji, Łódź", "cp1250"),
        ("Прошу предоставить копии всех писем о карьере за прошлый год.", "cp1251"),
        ("情報公開法に基づき、採石場に関するすべての文書の開示を請求します。", "cp932"),
    ],
)
def test_an_encoding_is_known_from_the_bytes(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_one_stray_byte_does_not_spoil_utf8():
    assert decode("café ".encode() + "city’s".encode("cp1252")) == "café city’s"


@pytest.mark.parametrize(
    "text", ["Subject: the pool\n\nSend the emails.", "From: 01/02/2024\nTo: 03/04/2024"]
)
def test_typed_labels_are_not_mail_headers(text):
    assert read(text.encode(), "a.txt").text == text


def test_html_keeps_quotations_lists_and_rows_but_not_hidden_text():
    markup = (
        "<div>New<span style='display: none'> secret</span></div><ol start=3><li>a<ul><li>b</ul></ol>"
        "<table><tr><td>Site:</td><td>Quarry</td></tr></table><blockquote>Old<br>reply</blockquote>"
    )
    assert read(markup.encode()).text == "New\n3. a\n   - b\n\nSite: Quarry\n\n> Old\n> reply"


def test_word_numbers_tables_and_tracked_changes():
    document = docx.Document()
    document.add_paragraph("Emails", style="List Number")
    changed = document.add_paragraph("Reports from ", style="List Number")
    changed._p.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>2019</w:delText></w:r></w:del>"))
    changed._p.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>2024</w:t></w:r></w:ins>"))
    site, quarry = document.add_table(1, 2).rows[0].cells
    site.text, quarry.text = "Site:", "Quarry"
    document.add_paragraph("Copies", style="List Bullet")
    assert read(files.saved(document)).text == "1. Emails\n2. Reports from 2024\nSite: Quarry\n- Copies"


def test_a_pdf_loses_only_the_hyphens_that_wrapping_added():
    printed = (
        "Send all of the reports on environ-\nmental harm, and on non-\ncompliance at Okonkwo-\nReyes farm."
    )
    assert read(files.pdf(printed)).text == (
        "Send all of the reports on environmental harm, and on non-compliance at Okonkwo-Reyes farm."
    )


def test_a_pdf_form_is_read_with_what_was_typed_into_it():
    assert read(files.pdf_form("Emails about the quarry")).text == "Emails about the quarry"


def test_compressed_rtf():
    # The worked example of MS-OXRTFCP.
    body = (
        "2d0000002b0000004c5a4675f1c5c7a703000a007263706731323542320af32068656c090020627705b06c647d0a800fa0"
    )
    assert read(files.msg({0x1009: bytes.fromhex(body)})).text == "hello world"


@pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")
def test_a_scan_is_read_by_ocr():
    text = "Please send the inspection reports about the quarry from 2024."
    arrival = read(files.scan(text))
    assert arrival.text == text
    assert "OCR" in arrival.notes[0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (files.scan("Please send the reports."), "scan"),
        (files.pdf(TEXT, locked=True), "password"),
        (files.compound_file({"EncryptedPackage": b"x"}), "password"),
        (files.eml("See the attached request.", files=[("a.pdf", files.pdf(TEXT, locked=True))]), "a.pdf"),
        (files.eml(files=[("cut.pdf", b"%PDF-1.4\n")]), "damaged"),
        (files.word(""), "no text"),
        (b" \n", "no text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_with_no_readable_text_is_kept_and_asks_for_it(monkeypatch, data, cause):
    monkeypatch.setenv("PATH", "")
    arrival = read(data)
    assert (arrival.text, arrival.original) == ("", data)
    assert cause in arrival.problem
    assert "Type or paste" in arrival.problem


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("..\\../x/a.pdf", "a.pdf"),
        ("a\r\n\u202e\0b?.pdf", "a b_.pdf"),
        ("..", "file"),
        ("NUL.txt", "_NUL.txt"),
        ("é" * 300 + ".pdf", "é" * 73 + ".pdf"),
    ],
)
def test_safe_names(name, safe):
    assert safe_name(name) == safe
