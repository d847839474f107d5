"""One form, filled in with different programs."""

from io import BytesIO

import pypdf
import pypdfium2
import pytest
from pypdf import annotations
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from tests.support import request_files as files
from tests.support.request_files import read_one

CHOICES = {"Permit file": False, "Inspection reports": True, "Complaint records": False}
TICKED = "Records requested:\n- Inspection reports"


def each(empty, ticked, line="{box} {label}\n"):
    return "".join(
        line.format(box=ticked if is_on else empty, label=label) for label, is_on in CHOICES.items()
    )


def typed(*how):
    return f"Records requested:\n{each(*how)}".encode()


def run(text, formatting=""):
    return f"<w:r><w:rPr>{formatting}</w:rPr><w:t>{text}</w:t></w:r>"


def in_word(empty, ticked, line="<w:p>{box}<w:r><w:t> {label}</w:t></w:r></w:p>"):
    return files.word_xml(f"<w:p>{run('Records requested:')}</w:p>{each(empty, ticked, line)}")


def printed(draw):
    canvas = Canvas(file := BytesIO())
    draw(canvas)
    canvas.save()
    return file.getvalue()


def in_pdf(draw_box):
    def draw(canvas):
        canvas.drawString(72, 700, "Records requested:")
        for at, label in enumerate(CHOICES):
            canvas.drawString(92, 675 - 25 * at, label)
        for at, is_on in enumerate(CHOICES.values()):
            draw_box(canvas, at, 673 - 25 * at, is_on)

    return printed(draw)


def field(canvas, at, y, is_on):
    canvas.acroForm.checkbox(name=f"box{at}", x=72, y=y, size=12, checked=is_on)


def radio(canvas, at, y, is_on):
    canvas.acroForm.radio(name="kind", value=f"choice{at}", x=72, y=y, size=12, selected=is_on)


def crossed(canvas, at, y, is_on):
    canvas.rect(72, y, 11, 11)
    if is_on:
        canvas.lines([(72, y, 83, y + 11), (72, y + 11, 83, y)])


def typed_x(canvas, at, y, is_on):
    canvas.rect(72, y, 12, 12)
    canvas.drawString(74, y + 2, "X" * is_on)


def flattened(data):
    document = pypdfium2.PdfDocument(data)
    document.init_forms()
    document[0].flatten()
    return files.saved(document)


CONTROL = '<w:sdt><w:sdtPr><w14:checkbox><w14:checked w14:val="%d"/></w14:checkbox></w:sdtPr></w:sdt>'
LEGACY = (
    '<w:r><w:fldChar><w:ffData><w:checkBox><w:default w:val="1"/>%s</w:checkBox></w:ffData></w:fldChar></w:r>'
)
SYMBOL = '<w:r><w:sym w:font="Wingdings" w:char="%s"/></w:r>'
RTF_BOX = r"{\field{\*\fldinst FORMCHECKBOX {\*\formfield{\fftype1\ffres%d\ffdefres0}}}{\fldrslt}}"
ODT_BOXES = '<form:checkbox form:id="no"/><form:checkbox form:id="yes" form:current-state="checked"/>'
FORMS = {
    **{
        pair: typed(*pair.split("/"))
        for pair in ("☐/☑", "[ ]/[X]", "( )/(x)", "□/■", "○/◉", "___/_X_", "☐/✓")
    },
    "bulleted": typed("[ ]", "[x]", "- {box} {label}\n"),
    "box after": typed("☐", "☒", "{label}\t{box}\n"),
    "one line": typed("☐", "☒", "{box} {label}   "),
    "word control": in_word(CONTROL % 0, CONTROL % 1),
    "word field": in_word(LEGACY % '<w:checked w:val="0"/>', LEGACY % ""),
    "word symbol": in_word(SYMBOL % "F0A8", SYMBOL % "F0FE"),
    "word table": in_word(
        run("☐"),
        run("☒"),
        f"<w:tr><w:tc><w:p>{run('{label}')}</w:p></w:tc><w:tc><w:p>{{box}}</w:p></w:tc></w:tr>",
    ),
    "rtf": rb"{\rtf1 Records requested:\par %s}"
    % each(RTF_BOX % 25, RTF_BOX % 1, r"{box}{label}\par ").encode(),
    "html": b"<div>Records requested:</div>"
    + each("", "checked", "<input type=checkbox {box}><label>{label}</label><br>").encode(),
    "odt": files.odt(
        f"<office:forms>{ODT_BOXES}</office:forms><text:p>Records requested:</text:p>"
        + each("no", "yes", '<text:p><draw:control draw:control="{box}"/>{label}</text:p>')
    ),
    "mail": files.eml(typed("[ ]", "[X]").decode()),
    "pdf boxes": in_pdf(field),
    "pdf radio": in_pdf(radio),
    "pdf flattened": flattened(in_pdf(field)),
    "pdf crossed": in_pdf(crossed),
    "pdf typed": in_pdf(typed_x),
}


@pytest.mark.parametrize("kind", FORMS)
def test_only_the_ticked_choice_is_read(kind):
    arrival = read_one(FORMS[kind])
    assert (arrival.text, arrival.unread) == (TICKED, ())
    assert arrival.notes == ("Not ticked, so not read: Permit file; Complaint records.",)


@pytest.mark.parametrize(
    ("form", "text"),
    [
        ("Records: ☐ Permits ☒ Emails ☒ Memos", "Records: Emails, Memos"),
        ("Emails? Yes ☒ No ☐\nPermits? ☐ Yes ☒ No", "- Emails"),
        ("☐ Permits for the\nquarry\n☒ Emails about the\n     Dairy", "- Emails about the Dairy"),
        ("Send the emails.\n☐ I ask for a fee waiver", "Send the emails."),
        ("Send:\n□ Emails\n□ Permits", "Send:\n- Emails\n- Permits"),
        ("Send items (ix) and (x).", "Send items (ix) and (x)."),
    ],
)
def test_boxes_in_other_layouts(form, text):
    assert ((arrival := read_one(form.encode())).text, arrival.unread) == (text, ())


@pytest.mark.parametrize(
    "form",
    ["☐ Permits\n☐ Emails", "☒ Emails\n☐ Other: dairy permits", "Permits\nEmails | X", "Permits\n✓ Emails"],
)
def test_ticks_that_leave_doubt_are_named(form):
    arrival = read_one(form.encode())
    assert "Emails" in arrival.text
    assert "tick" in arrival.unread[0]


def labels(canvas):
    canvas.drawString(72, 700, "Name: ______________________")
    canvas.drawString(320, 700, "Site: ____________")
    canvas.drawString(72, 685, "Records requested:")


def with_fields(canvas):
    labels(canvas)
    canvas.acroForm.textfield(
        name="c", value="Emails\nPermits", x=72, y=600, height=80, fieldFlags="multiline"
    )
    canvas.acroForm.choice(
        name="b", value="Q", options=[("Dairy", "D"), ("Quarry", "Q")], x=350, y=697, height=14
    )
    canvas.acroForm.textfield(name="a", value="Odile Farrant", x=110, y=697, height=14)


def typed_afterwards(canvas):
    labels(canvas)
    for x, y, answer in (
        (72, 670, "Emails"),
        (72, 655, "Permits"),
        (352, 701, "Quarry"),
        (112, 701, "Odile Farrant"),
    ):
        canvas.drawString(x, y, answer)


@pytest.mark.parametrize("draw", [with_fields, typed_afterwards])
def test_a_pdfs_answers_stand_beside_their_labels(draw):
    arrival = read_one(printed(draw))
    assert arrival.text == "Name: Odile Farrant\nSite: Quarry\nRecords requested:\nEmails\nPermits"
    assert arrival.requester_name == "Odile Farrant"


def test_a_pdfs_columns_are_not_mixed_and_its_turning_does_not_matter():
    def columns(canvas, turn):
        canvas.setPageRotation(turn), canvas.translate(300, 400), canvas.rotate(turn)
        for x, y, words in (
            (0, 0, "Send the"),
            (0, -14, "emails"),
            (150, 0, "and the"),
            (150, -14, "permits"),
        ):
            canvas.drawString(x, y, words)

    for turn in (0, 90, 180, 270):
        text = read_one(printed(lambda canvas: columns(canvas, turn))).text  # noqa: B023
        assert text.split() == ["Send", "the", "emails", "and", "the", "permits"]


ASK = "Send the emails."
AREA = (72, 600, 400, 620)


def changed_pdf(change):
    writer = pypdf.PdfWriter(clone_from=BytesIO(files.pdf(ASK)))
    change(writer)
    writer.write(file := BytesIO())
    return file.getvalue()


def annotated(annotation):
    return changed_pdf(lambda writer: writer.add_annotation(0, annotation))


def with_picture(canvas, y, height):
    canvas.drawString(72, 600, ASK)
    canvas.drawImage(ImageReader(BytesIO(files.picture(9, 9))), 72, y, 450, height)


def drawing(width, height):
    return f'<w:r><w:inline><w:extent cx="{width * 12700}" cy="{height * 12700}"/><w:blip/></w:inline></w:r>'


UNREAD = {
    "And the dairy": annotated(annotations.Text(rect=AREA, text="And the dairy")),
    "drawn, stamped": annotated(annotations.Line(p1=(72, 722), p2=(200, 722), rect=AREA)),
    "more.xlsx": changed_pdf(lambda writer: writer.add_attachment("more.xlsx", b"x")),
    "picture on page 1": printed(lambda canvas: with_picture(canvas, 300, 200)),
    "picture in the": files.word_xml(f"<w:p>{run(ASK)}{drawing(450, 200)}</w:p>"),
    "embedded": files.word_xml(f"<w:p>{run(ASK)}<w:r><w:object/></w:r></w:p>"),
    "Add 2023": files.word_xml(
        f"<w:p>{run(ASK)}</w:p>", comments_xml=f"<w:comment><w:p>{run('Add 2023')}</w:p></w:comment>"
    ),
    "footer": files.word_xml(
        f"<w:p>{run(ASK)}</w:p>", footer1_xml=f"<w:p>{run('Also send the permits')}</w:p>"
    ),
    "part.bin": files.word_xml(f'<w:p>{run(ASK)}</w:p><w:altChunk r:id="part"/>', part_bin=bytes(range(99))),
    "Add 2022": rb"{\rtf1 Send the emails.{\*\annotation Add 2022}}",
    "Add 2021": files.odt(
        f"<text:p>{ASK}<office:annotation><text:p>Add 2021</text:p></office:annotation></text:p>"
    ),
}


@pytest.mark.parametrize("part", UNREAD)
def test_a_part_that_is_not_read_is_named(part):
    arrival = read_one(UNREAD[part])
    assert arrival.text == ASK
    assert [part in sentence for sentence in arrival.unread] == [True]


STRUCK = (
    '<style:style style:name="s"><style:text-properties style:text-line-through-style="solid"/></style:style>'
)
ODT = '<text:p>Send the <text:span text:style-name="s">dairy </text:span>emails.</text:p>'
INSERTED = '<w:altChunk r:id="part"/>'
SEEN = {
    "letterhead": printed(lambda canvas: with_picture(canvas, 700, 80)),
    "link": annotated(annotations.Link(rect=AREA, url="https://example.net")),
    "signature": files.word_xml(f"<w:p>{run(ASK)}{drawing(150, 50)}</w:p>"),
    "double strike": files.word_xml(f"<w:p>{run('No. ', '<w:dstrike/>')}{run(ASK)}</w:p>"),
    "strike off": files.word_xml("<w:p>" + run(ASK, '<w:strike w:val="off"/>') + "</w:p>"),
    "struck style": files.word_xml(
        "<w:p>" + run("No. ", '<w:rStyle w:val="s"/>') + run(ASK) + "</w:p>",
        styles_xml='<w:style w:styleId="s"><w:rPr><w:strike/></w:rPr></w:style>',
    ),
    "footnote": files.word_xml(
        '<w:p><w:r><w:footnoteReference w:id="2"/></w:r></w:p>',
        footnotes_xml=f'<w:footnote w:id="2"><w:p>{run(ASK)}</w:p></w:footnote>',
    ),
    "inserted rtf": files.word_xml(INSERTED, part_rtf=rb"{\rtf1 Send the emails.}"),
    "inserted docx": files.word_xml(INSERTED, part_docx=files.word(ASK)),
    "inserted mht": files.word_xml(INSERTED, part_mht=files.eml(html=f"<p>{ASK}")),
    "rtf hidden": rb"{\rtf1 Send \v dairy \v0 the \striked1 dairy \plain emails.}",
    "rtf binary": rb"{\rtf1 {\pict\bin3 }}}}Send the emails.}",
    "rtf list": rb"{\rtf1 Send the {\*\formfield{\fftype2\ffres1{\*\ffl permits}{\*\ffl emails}}}.}",
    "rtf box": rb"{\rtf1 {\shp{\*\shpinst{\shptxt Send the emails.}}{\shprslt Send the emails.}}}",
    "html struck": b"<p>Send the <span style='text-decoration: line-through'>dairy</span> emails.",
    "html list": b"<p>Send the <select><option>permits<option selected>emails</select>.",
    "odt": files.odt(f"<text:tracked-changes><text:p>Gone</text:p></text:tracked-changes>{ODT}", STRUCK),
    "flat odt": files.odt(ODT, STRUCK, flat=True),
}


@pytest.mark.parametrize("kind", SEEN)
def test_what_the_writer_saw_is_read(kind):
    assert ((arrival := read_one(SEEN[kind])).text, arrival.unread) == (ASK, ())


def test_text_typed_on_a_pdf_is_read_in_its_place():
    above = annotations.FreeText(text="Dear officer,", rect=(72, 750, 400, 770))
    assert read_one(annotated(above)).text == f"Dear officer,\n\n{ASK}"


def test_rtf_breaks_rows_and_fonts():
    rtf = rb"{\rtf1{\fonttbl{\f1\fcharset204 A;}}a\sect b\page Site:\cell {\f1 \'c4\'e0}\cell\row}"
    assert read_one(rtf).text == "a\nb\nSite: Да"


def test_opendocument_lists_and_tables():
    numbers = '<text:list-level-style-number text:level="1" style:num-format="a"/>'
    items = "".join(f"<text:list-item><text:p>{one}</text:p></text:list-item>" for one in ("Emails", "Memos"))
    cells = "".join(
        f"<table:table-cell><text:p>{one}</text:p></table:table-cell>" for one in ("Site:", "Quarry")
    )
    body = f'<text:list text:style-name="n">{items}</text:list><table:table-row>{cells}</table:table-row>'
    data = files.odt(body, f'<text:list-style style:name="n">{numbers}</text:list-style>')
    assert read_one(data).text == "a. Emails\nb. Memos\nSite: Quarry"
