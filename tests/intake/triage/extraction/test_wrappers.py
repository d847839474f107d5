"""Requests inside signatures, winmail.dat and zips, and the attachments that are left unread."""

import base64

import pytest
from asn1crypto.cms import ContentInfo

from intake.triage.extraction import extract
from tests.support import request_files as files
from tests.support.request_files import read_one

ASK = "Please send the emails about the quarry from 2024."
COVER = "Please see my request, attached."
ENTITY = b"Content-Type: text/plain\r\n\r\n" + ASK.encode()
CLEAR_SIGNED = (
    b"Content-Type: multipart/signed; boundary=b\r\n\r\n--b\r\n%s\r\n--b\r\n"
    b"Content-Transfer-Encoding: base64\r\n"
    b"Content-Type: application/pkcs7-signature; name=smime.p7s\r\n\r\n%s\r\n--b--\r\n"
) % (ENTITY, base64.b64encode(files.signed(b"")))
PGP = f"-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n{ASK}\n-----BEGIN PGP SIGNATURE-----\n\niQEz\n"


def outlook(name, data):
    return files.msg({0x1A: "IPM.Note.SMIME"}, files.properties({0x3707: name, 0x3701: data}, 8))


WRAPPED = {
    "opaque": files.eml(files=[("smime.p7m", files.signed(ENTITY))]),
    "opaque letter": files.eml(
        files=[
            (
                "smime.p7m",
                files.signed(files.eml(COVER, files=[("a.pdf", files.pdf(ASK))]).partition(b"-0800\n")[2]),
            )
        ]
    ),
    "clear": b"From: a@example.net\r\nMIME-Version: 1.0\r\n" + CLEAR_SIGNED,
    "pgp": files.eml(PGP),
    "outlook opaque": outlook("smime.p7m", files.signed(ENTITY)),
    "outlook clear": outlook("smime.p7m", CLEAR_SIGNED),
    "signed document": files.eml(COVER, files=[("a.pdf.p7m", files.signed(files.pdf(ASK)))]),
    "winmail body": files.eml("", files=[("winmail.dat", files.tnef(ASK.encode()))]),
    "winmail letter": files.eml(
        COVER, files=[("ATT1.dat", files.tnef(files=[(b"\xe9.docx\0", files.word(ASK))]))]
    ),
    "winmail alone": files.tnef(ASK.encode()),
    "zip": files.zipped({"a/letter.docx": files.word(ASK), "__MACOSX/a/._letter.docx": b"\0\5"}),
    "zip attached": files.eml(COVER, files=[("a.zip", files.zipped({"a.pdf": files.pdf(ASK)}))]),
    "odt attached": files.eml(COVER, files=[("a.odt", files.odt(f"<text:p>{ASK}</text:p>"))]),
    "stub": files.eml("You have a new message.", html=f"<p>{ASK}"),
    "struck in html": files.eml(
        ASK.replace("the q", "the dairy q"), html=ASK.replace("the q", "the <s>dairy</s> q")
    ),
    "logo": files.eml(ASK, files=[("image001.png", files.picture(200, 60)), ("me.vcf", b"BEGIN:VCARD")]),
    "footer": files.eml(
        "CAUTION: This email originated from outside. Do not open attachments or send files.\n\n"
        "See attached.\n\n"
        "Odile Farrant\nQuill & Sons\nIf you received this email in error, send us any copies.",
        files=[("a.pdf", files.pdf(ASK))],
    ),
}


@pytest.mark.parametrize("kind", WRAPPED)
def test_the_request_is_found_and_nothing_is_left(kind):
    assert ((arrival := read_one(WRAPPED[kind], "a.eml")).text, arrival.unread) == (ASK, ())


LETTER = ("a.pdf", files.pdf(ASK))
ENCLOSED = files.properties({}, 8) | {
    "__substg1.0_3701000D": files.properties({0x37: "Dairy", 0x1000: "x"}, 24)
}
UNREAD = {
    "sites.csv": files.eml(ASK, files=[("sites.csv", b"dairy,2024")]),
    "image001.png": files.eml(ASK, files=[("image001.png", files.picture(900, 500))]),
    "news.txt": files.eml(COVER, files=[LETTER, ("news.txt", b"The dairy spilled milk.")]),
    "cut.zip": files.eml(ASK, files=[("cut.zip", files.zipped({"a.txt": ASK})[:40])]),
    "winmail.dat": files.eml(ASK, files=[("winmail.dat", files.tnef()[:5])]),
    "second.eml": files.eml(
        "Yours.", files=[("first.eml", files.eml(ASK)), ("second.eml", files.eml("Hello"))]
    ),
    "map.txt": files.zipped({"a.pdf": files.pdf(ASK), "map.txt": "North of the dairy"}),
    "“Dairy”": files.msg({0x1000: ASK}, ENCLOSED),
    "linked.docx": files.msg({0x1000: ASK}, files.properties({0x3707: "linked.docx"}, 8)),
    "formatted version": files.eml(ASK, html="<p>Harlow Foundry too"),
    "Harlow": files.eml("She rang about Harlow.", files=[("a.eml", files.eml(ASK))], From="a@office.example"),
}


@pytest.mark.parametrize("part", UNREAD)
def test_what_is_not_read_is_named(part):
    arrival = read_one(UNREAD[part], "a.eml")
    assert arrival.text == ASK
    assert [part in sentence for sentence in arrival.unread] == [True]


@pytest.mark.parametrize(
    "note",
    [
        "See attached. The same for the dairy.",
        "See attached, for Harlow.",
        "See attached.\n\nThanks,\nJo\n\nP.S. 2019 too.",
    ],
)
def test_a_cover_note_that_may_add_something_is_read(note):
    assert read_one(files.eml(note, files=[LETTER])).text == f"{note}\n\n{ASK}"


def test_a_zip_of_mail_or_of_several_peoples_letters_is_several_requests():
    letters = {f"{name}.txt": f"{ASK}\n\nSincerely,\n{name}" for name in ("Jo Quill", "Ines Varga")}
    for inside in (letters, {name + ".eml": files.eml(text) for name, text in letters.items()}):
        found = extract("a.zip", files.zipped(inside), "UTC")
        assert [(one.own_name, one.text) for one in found] == list(zip(inside, letters.values(), strict=True))


ENVELOPED = (
    ContentInfo({"content_type": "data", "content": b"x"}).dump().replace(b"\x01\x07\x01", b"\x01\x07\x03")
)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (files.eml(files=[("smime.p7m", ENVELOPED)]), "encrypted"),
        (outlook("smime.p7m", ENVELOPED), "encrypted"),
        (files.eml("-----BEGIN PGP MESSAGE-----\n\nhQEM"), "encrypted"),
        (files.compound_file({"WordDocument": b"x"}), ".doc"),
    ],
    ids=["smime", "outlook", "pgp", "doc"],
)
def test_what_cannot_be_opened_is_still_a_request(data, cause):
    assert cause in read_one(data, "a.eml").problem


@pytest.mark.parametrize(
    ("page", "charset", "text"), [(28605, "iso8859-15", "5 €, œuvre"), (20866, "koi8-r", "Да")]
)
def test_outlooks_code_pages(page, charset, text):
    for stream, data in (("1000001E", text), ("10130102", f"<p>{text}")):
        tree = files.properties({0x3FDE: page, 0x3FFD: page}) | {
            f"__substg1.0_{stream}": data.encode(charset)
        }
        assert read_one(files.compound_file(tree)).text == text
