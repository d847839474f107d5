"""An issued letter as a .docx."""

from io import BytesIO

import docx
from docx.shared import Inches, Pt

from intake.casework.letters.models import Letter


def as_docx(letter: Letter) -> BytesIO:
    document = docx.Document()
    properties = document.core_properties
    properties.title, properties.author, properties.comments = letter.subject[:255], "", ""
    properties.created = properties.modified = letter.created_at
    style = document.styles["Normal"]
    style.font.name, style.font.size = "Calibri", Pt(11)
    for section in document.sections:
        section.left_margin = section.right_margin = Inches(1.1)

    office, _, contact = letter.letterhead.partition("\n")
    head = document.add_paragraph()
    name = head.add_run(office)
    name.bold, name.font.size = True, Pt(15)
    if contact:
        head.add_run(f"\n{contact}")
    for block in filter(None, (letter.dateline, f"{letter.addressee}\n{letter.email}".strip())):
        document.add_paragraph(block)
    document.add_paragraph().add_run(letter.subject).bold = True
    for paragraph in letter.body.split("\n\n"):
        document.add_paragraph(paragraph)

    file = BytesIO()
    document.save(file)
    file.seek(0)
    return file
