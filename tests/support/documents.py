"""Files as an office would release them, redacted well and badly, each written by a real library."""

from io import BytesIO

import docx
import openpyxl
import pptx
import pypdf
import pypdfium2
from docx.enum.text import WD_COLOR_INDEX
from docx.oxml import OxmlElement
from docx.shared import RGBColor
from openpyxl.comments import Comment
from PIL import Image, ImageDraw
from pypdf.annotations import Rectangle
from pypdf.generic import NameObject
from reportlab.lib import colors
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import SimpleDocTemplate, Table

SECRET = "Ada Lindqvist, 14 Mill Lane"
# Left, bottom, width and height of the box that covers it, in points.
BOX = (198, 696, 160, 15)
CORNERS = (198, 696, 358, 711)


def saved(save):
    save(file := BytesIO())
    return file.getvalue()


def pdf(*steps, pages_before=0):
    """A letter whose last page is then drawn on by each step."""

    def write(file):
        canvas = Canvas(file, pagesize=(612, 792), invariant=True)
        for page in range(pages_before + 1):
            canvas.drawString(72, 700, "The complainant is")
            canvas.drawString(72, 680, "An inspector called on 3 March, and found nothing amiss.")
            for step in steps if page == pages_before else ():
                canvas.saveState()
                step(canvas)
                canvas.restoreState()
            canvas.showPage()
        canvas.save()

    return saved(write)


def words(text=SECRET, colour=colors.black, font="Helvetica", size=12, mode=0):
    def step(canvas):
        canvas.setFillColor(colour)
        canvas.setFont(font, size)
        canvas.drawString(200, 700, text, mode=mode)

    return step


def box(colour=colors.black, place=BOX):
    return lambda canvas: (canvas.setFillColor(colour), canvas.rect(*place, stroke=0, fill=1))


def marker_pen(canvas):
    canvas.setLineWidth(15)
    canvas.line(198, 703, 358, 703)


def picture(image, place=(0, 0, 612, 792)):
    return lambda canvas: canvas.drawImage(ImageReader(image), *place)


def scan(*, burnt_in=False):
    image = pypdfium2.PdfDocument(pdf(words()))[0].render(scale=2).to_pil()
    if burnt_in:
        ImageDraw.Draw(image).rectangle((396, 162, 716, 192), fill="black")
    return picture(image)


def photograph():
    return picture(Image.effect_noise((150, 160), 90), (0, 0, 612, 660))


def edited(data, change):
    writer = pypdf.PdfWriter(clone_from=BytesIO(data))
    change(writer)
    return saved(writer.write)


def annotated(data, subtype, colour="000000"):
    annotation = Rectangle(CORNERS, interior_color=colour)
    annotation[NameObject("/Subtype")] = NameObject(subtype)
    return edited(data, lambda writer: writer.add_annotation(0, annotation))


def striped_table():
    rows = [
        ["Site", "Permit", "Fill", "I"],
        *([f"Quarry {n}", f"P-{n}11", "Illinois", "1"] for n in range(20)),
    ]
    style = [
        ("BACKGROUND", (0, 0), (-1, 0), colors.black),
        ("TEXTCOLOR", (0, 0), (-1, 0), colors.white),
        ("FONTNAME", (0, 0), (-1, 0), "Helvetica-Bold"),
        ("ROWBACKGROUNDS", (0, 1), (-1, -1), [colors.lightgrey, colors.grey, colors.red, colors.white]),
        ("GRID", (0, 0), (-1, -1), 3, colors.black),
    ]
    return saved(lambda file: SimpleDocTemplate(file).build([Table(rows, style=style)]))


def false_redaction(**options):
    return pdf(words(), box(), **options)


def word_file(change=lambda document, run: None):
    document = docx.Document()
    change(document, document.add_paragraph("The complainant is ").add_run(SECRET))
    return saved(document.save)


def tracked_deletion(document, run):
    run.element.addprevious(deletion := OxmlElement("w:del"))
    deletion.append(run.element)


def highlighted(colour=None):
    def change(document, run):
        run.font.highlight_color = WD_COLOR_INDEX.BLACK
        run.font.color.rgb = colour and RGBColor.from_string(colour)

    return change


def workbook(change=lambda sheet: None):
    book = openpyxl.Workbook()
    book.create_sheet("Complainants").append(["Quarry", SECRET])
    change(book["Complainants"])
    return saved(book.save)


def cell_comment(sheet):
    sheet["A1"].comment = Comment(SECRET, "Legal")


def slides(change=lambda slide: None):
    deck = pptx.Presentation()
    change(deck.slides.add_slide(deck.slide_layouts[0]))
    return saved(deck.save)
