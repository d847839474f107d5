"""Make small logs, and read them as the command does."""

import io
import zipfile

from openpyxl import Workbook

from priors.logs import open_log


def read(source, **corrections):
    log = open_log(source.encode() if isinstance(source, str) else source, "log")
    return log.read(log.guess(**corrections))


def brief(source, **corrections):
    rows = read(source, **corrections).rows
    return [(row.reference, row.received and row.received.isoformat(), row.text) for row in rows]


def rows_accounted_for(contents, sheet=""):
    numbers = [n for row in contents.rows if row.sheet == sheet for n in (row.number, *row.joined)]
    numbers += [n for gap in contents.skipped if gap.sheet == sheet for n in range(gap.first, gap.last + 1)]
    return sorted(numbers)


def xlsx(sheets, hidden=()):
    workbook = Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def ods(rows_xml):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Log">{rows_xml}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


def ods_row(*cells, rows=1, columns=1):
    cell = f'<table:table-cell office:value-type="string" table:number-columns-repeated="{columns}">'
    inner = "".join(f"{cell}<text:p>{text}</text:p></table:table-cell>" for text in cells)
    return f'<table:table-row table:number-rows-repeated="{rows}">{inner}</table:table-row>'
