"""Real files of each kind that a request arrives in."""

import struct
import textwrap
import zlib
from email.message import EmailMessage
from hashlib import md5
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import pypdfium2
from asn1crypto.cms import ContentInfo
from PIL import Image

from intake.triage.extraction import extract


def eml(body=None, *, html=None, files=(), **headers):
    message = EmailMessage()
    usual = {
        "From": "Odile Farrant <odile@example.net>",
        "To": "records@office.example",
        "Subject": "Public records request",
        "Date": "Wed, 04 Mar 2026 10:00:00 -0800",
    }
    for name, value in (usual | headers).items():
        message[name.replace("_", "-")] = value
    if body is not None:
        message.set_content(body)
    if html is not None:
        (message.set_content if body is None else message.add_alternative)(html, subtype="html")
    for name, data in files:
        message.add_attachment(data, "application", "octet-stream", filename=name)
    return message.as_bytes()


def mbox(*messages):
    envelope = b"From someone@example.net Wed Mar  4 10:00:00 2026\n"
    return b"".join(envelope + message.replace(b"\nFrom ", b"\n>From ") + b"\n" for message in messages)


def word(text):
    document = docx.Document()
    for line in text.split("\n"):
        document.add_paragraph(line)
    return saved(document)


def saved(document):
    document.save(file := BytesIO())
    return file.getvalue()


def pdf(text, *, width=80, locked=False):
    lines = [piece for line in text.split("\n") for piece in textwrap.wrap(line, width) or [""]]
    shown = b"".join(b"<%s> Tj T* " % line.encode("cp1252").hex().encode() for line in lines)
    font = b"/Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >> >>"
    keys = (md5(b"owner").hexdigest().encode() * 2, md5(b"user").hexdigest().encode() * 2)
    lock = b"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <%s> /U <%s> >>" % keys
    return _pdf(b"BT /F 12 Tf 15 TL 72 720 Td %s ET" % shown, font, trailer=lock if locked else b"")


def scan(text):
    """A PDF that holds only a picture of the text."""
    bitmap = pypdfium2.PdfDocument(pdf(text))[0].render(scale=2.5, grayscale=True)
    entries = b"/Subtype /Image /Width %d /Height %d " % (bitmap.stride, bitmap.height)
    entries += b"/ColorSpace /DeviceGray /BitsPerComponent 8 /Filter /FlateDecode"
    image = _stream(zlib.compress(bytes(bitmap.buffer)), entries)
    return _pdf(b"612 0 0 792 0 0 cm /I Do", b"/XObject << /I 5 0 R >>", image)


def pdf_form(value):
    field = b"<< /Type /Annot /Subtype /Widget /FT /Tx /T (ask) /F 4 /Rect [72 600 540 620] "
    field += b"/DA (/Helv 10 Tf 0 g) /V (%s) >>" % value.encode()
    return _pdf(b"", b"", field, page=b"/Annots [5 0 R]", catalog=b"/AcroForm << /Fields [5 0 R] >>")


def _stream(data, entries=b""):
    return b"<< %s /Length %d >>\nstream\n%s\nendstream" % (entries, len(data), data)


def _pdf(content, resources, *more, trailer=b"", page=b"", catalog=b""):
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R %s >>" % catalog,
        b"<< /Type /Pages /Kids [3 0 R] /Count 1 /MediaBox [0 0 612 792] >>",
        b"<< /Type /Page /Parent 2 0 R /Contents 4 0 R /Resources << %s >> %s >>" % (resources, page),
        _stream(content),
        *more,
    ]
    out, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(out)
        out += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    end = b"trailer\n<< /Size %d /Root 1 0 R %s >>\nstartxref\n%d\n%%%%EOF\n"
    return out + table + end % (len(objects) + 1, trailer, len(out))


def properties(values, header=32):
    """An Outlook storage, from {property id: text, bytes, a number or a time}."""
    streams, table = {}, bytes(header)
    for key, value in values.items():
        if isinstance(value, str | bytes):
            kind, data = (0x1F, value.encode("utf-16-le")) if isinstance(value, str) else (0x102, value)
            streams[f"__substg1.0_{key:04X}{kind:04X}"] = data
            table += struct.pack("<HHIQ", kind, key, 6, len(data))
        elif isinstance(value, int):
            table += struct.pack("<HHIQ", 3, key, 6, value)
        else:
            table += struct.pack("<HHIQ", 0x40, key, 6, (int(value.timestamp()) + 11_644_473_600) * 10**7)
    return streams | {"__properties_version1.0": table}


def msg(values, *attachments):
    storages = {f"__attach_version1.0_#{n:08X}": storage for n, storage in enumerate(attachments)}
    return compound_file(properties(values) | storages)


FREE, END, FAT_SECTOR = 0xFFFFFFFF, 0xFFFFFFFE, 0xFFFFFFFD


class _Sectors:
    def __init__(self, size):
        self.size, self.data, self.chain = size, b"", []

    def add(self, data):
        if not data:
            return END
        first, count = len(self.chain), -(-len(data) // self.size)
        self.data += data.ljust(count * self.size, b"\0")
        self.chain += [*range(first + 1, first + count), END]
        return first

    def table(self):
        return struct.pack(f"<{len(self.chain)}I", *self.chain) + b"\xff" * (-len(self.chain) * 4 % 512)


def compound_file(tree):
    """MS-CFB version 3, from nested dictionaries of bytes."""
    big, small, entries = _Sectors(512), _Sectors(64), []

    def add(name, node):
        entry = {"name": name, "kind": 1, "next": FREE, "child": FREE, "start": 0, "size": 0}
        number = len(entries)
        entries.append(entry)
        if isinstance(node, bytes):
            entry.update(kind=2, start=(small if len(node) < 4096 else big).add(node), size=len(node))
            return number
        for child in sorted(node, key=lambda child: (len(child), child.upper()), reverse=True):
            added = add(child, node[child])
            entries[added]["next"], entry["child"] = entry["child"], added
        return number

    add("Root Entry", tree)
    entries[0].update(kind=5, start=big.add(small.data), size=len(small.data))
    small_table = big.add(small.table())
    directory = big.add(b"".join(_directory_entry(**entry) for entry in entries))
    tables = list(range(len(big.chain), len(big.chain) + len(big.chain) // 127 + 1))
    big.chain += [FAT_SECTOR] * len(tables)
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack("<16x5H10x", 0x3E, 3, 0xFFFE, 9, 6)
    header += struct.pack(
        "<8I", len(tables), directory, 0, 4096, small_table, len(small.table()) // 512, END, 0
    )
    return (header + struct.pack(f"<{len(tables)}I", *tables)).ljust(512, b"\xff") + big.data + big.table()


def _directory_entry(name, kind, next, child, start, size):
    wide = name.encode("utf-16-le")
    return struct.pack("<64sHBB3I36xIQ", wide, len(wide) + 2, kind, 1, FREE, next, child, start, size)


def read_one(data, name="request"):
    (arrival,) = extract(name, data, "America/Los_Angeles")
    return arrival


def zipped(parts):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return file.getvalue()


def word_xml(body, **parts):
    """A .docx from its markup. Each keyword is another part of word/, with _ for its dot."""
    spaces = 'xmlns:w="w" xmlns:r="r" xmlns:w14="w14"'
    others = {f"word/{name.replace('_', '.')}": data for name, data in parts.items()}
    others = {
        name: f"<w:all {spaces}>{data}</w:all>" if name.endswith(".xml") else data
        for name, data in others.items()
    }
    links = "".join(f'<Relationship Id="part" Target="/{name}"/>' for name in others)
    document = f"<w:document {spaces}><w:body>{body}</w:body></w:document>"
    return zipped(
        {"word/document.xml": document, "word/_rels/document.xml.rels": f"<r>{links}</r>", **others}
    )


def odt(body, styles="", *, flat=False):
    names = ("office", "text", "style", "table", "draw", "form", "field", "svg")
    spaces = " ".join(f'xmlns:{name}="{name}"' for name in names)
    inside = f"<office:automatic-styles>{styles}</office:automatic-styles>"
    inside += f"<office:body><office:text>{body}</office:text></office:body>"
    content = f"<office:document {spaces}>{inside}</office:document>"
    return content.encode() if flat else zipped({"content.xml": content})


def picture(width, height):
    Image.new("L", (width, height), 255).save(file := BytesIO(), "PNG")
    return file.getvalue()


def tnef(body=b"", files=()):
    def attribute(level, key, data):
        return struct.pack("<BII", level, key, len(data)) + data + struct.pack("<H", sum(data) % 65536)

    parts = [attribute(1, 0x69007, struct.pack("<II", 1252, 0)), attribute(1, 0x2800C, body + b"\0\0")]
    for name, data in files:
        parts += [attribute(2, 0x69002, bytes(14)), attribute(2, 0x18010, name), attribute(2, 0x6800F, data)]
    return struct.pack("<IH", 0x223E9F78, 1) + b"".join(parts)


def signed(content):
    """S/MIME's opaque form, less the signature itself."""
    inside = {"content_type": "data", "content": content}
    data = {"version": "v1", "digest_algorithms": [], "encap_content_info": inside, "signer_infos": []}
    return ContentInfo({"content_type": "signed_data", "content": data}).dump()
