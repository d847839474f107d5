import random

import pytest

from directive.validation import InputError
from intake.triage.extraction import MAX_FILE_BYTES, extract, extract_safely
from tests.support import request_files as files

ASK = "Please send the café’s emails from 2024.\n\nThanks,\nOdile Farrant"


def nested_parts():
    part = b"Content-Type: multipart/mixed; boundary=b%d\n\n--b%d\n"
    return b"".join(part % (level, level) for level in range(2000))


REFUSED = {
    "50 MB": lambda: bytes(MAX_FILE_BYTES + 1),
    "characters; the limit is 1,000,000": lambda: b"a" * 1_000_001,
    "unpacks to more": lambda: files.zipped({"word/document.xml": bytes(31 * 2**20)}),
    "nested parts": nested_parts,
    "inside one another": lambda: (
        b"From: a@example.net\nMIME-Version: 1.0\nContent-Type: message/rfc822\n\n" * 50
    ),
    "too many characters": lambda: b"<p>" + b"<b>%s</b>" % (b"word" * 50) * 9000,
    "nested HTML": lambda: b"<div>" * 5000,
    "pdf file is damaged": lambda: files.pdf(ASK)[:200],
    "docx file is damaged": lambda: files.word(ASK)[:9000],
    "kind of file cannot be read": lambda: random.Random(1).randbytes(5000),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(cause):
    with pytest.raises(InputError, match=f"^a.eml: .*{cause}"):
        extract("a.eml", REFUSED[cause](), "UTC")


def test_a_request_at_the_limit_is_read():
    assert len(extract("a.txt", b"a" * 1_000_000, "UTC")[0].text) == 1_000_000


def test_the_subprocess_gives_the_same_answers():
    data = files.eml("See attached.", files=[("é.pdf", files.pdf(ASK)), ("logo.bin", bytes(range(256)))])
    assert extract_safely("-é.eml", data, "Europe/London") == extract("-é.eml", data, "Europe/London")
    with pytest.raises(InputError, match=r"a\.pdf: this pdf file is damaged"):
        extract_safely("a.pdf", b"%PDF-1.4", "UTC")


@pytest.mark.parametrize(
    ("limit", "cause"), [({"seconds": 0}, "longer than"), ({"memory_bytes": 2**20}, "memory")]
)
def test_the_subprocess_is_bounded(limit, cause):
    with pytest.raises(InputError, match=cause):
        extract_safely("a.txt", b"word " * 150_000, "UTC", **limit)


SAMPLES = {
    "a.txt": ASK.encode("utf-16"),
    "a.html": f"<ol start=2><li>{ASK}</ol><table><tr><td>a<td>b</table>".encode(),
    "a.rtf": rb"{\rtf1\ansicpg1250 {\*\x y}\uc1\u8217?s \'e9 emails\par}",
    "a.eml": files.eml("See attached.", html="<p>See attached.", files=[("é.eml", files.eml(ASK))]),
    "a.mbox": files.mbox(files.eml(ASK), files.eml(html=ASK, Subject="Fwd: café")),
    "a.msg": files.msg(
        {0x1000: ASK, 0x7D: "Date: 4 Mar 2026 10:00 +0000"}, files.properties({0x3701: b"a"}, 8)
    ),
    "a.pdf": files.pdf(ASK),
    "a.docx": files.word_xml(f"<p><r><t>{ASK}</t></r></p>"),
    "a.odt": files.odt(
        f"<text:list><text:list-item><text:p>{ASK}</text:p></text:list-item></text:list>", flat=True
    ),
    "a.zip": files.zipped({"a.txt": f"☒ {ASK}"}),
    "winmail.dat": files.tnef(b"See attached.", [(b"a.txt", ASK.encode())]),
    "smime.p7m": files.signed(ASK.encode()),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_mangled_file_is_read_or_refused_but_never_crashes(monkeypatch, name):
    monkeypatch.setenv("PATH", "")
    chance, read = random.Random(name), 0
    for _ in range(150):
        data = bytearray(SAMPLES[name])
        for _ in range(chance.randint(0, 4)):
            at = chance.randrange(len(data))
            data[at : at + chance.choice((0, 1, 1, 9))] = chance.choice(
                (chance.randbytes(1), b"", b"\n", b'"')
            )
        try:
            arrivals = extract(name, bytes(data), "UTC")
        except InputError:
            continue
        read += 1
        for one in arrivals:
            assert bool(one.text) != bool(one.problem)
            assert b"\0" not in (one.text + one.subject + one.requester_name + one.cover_note).encode()
    assert read
