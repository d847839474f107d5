"""What counts as a false redaction or as hidden content, and what does not."""

import base64
from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image
from reportlab.lib import colors

from intake.casework.searches.inspection import process
from intake.casework.searches.inspection.findings import Finding, FindingKind
from tests.support import documents as made
from tests.support.documents import annotated, box, edited, pdf, scan, slides, word_file, words, workbook


def archive(file):
    with ZipFile(file, "w") as zipped:
        zipped.writestr("letter.pdf", made.false_redaction())


def stamped(data, stamp):
    """The stamp is laid over the page by a second program."""

    def in_a_form(canvas):
        canvas.beginForm("stamp")
        stamp(canvas)
        canvas.endForm()
        canvas.doForm("stamp")

    return pdf(data, in_a_form)


FILES = {
    FindingKind.TEXT_UNDER_BOX: {
        "a rectangle": made.false_redaction,
        "a grey rectangle": lambda: pdf(words(), box(colors.dimgrey)),
        "black shading behind black text": lambda: pdf(box(), words()),
        "a box that fits closely": lambda: pdf(words("Ada"), box(place=(200, 699.5, 21.5, 9.5))),
        "one figure": lambda: pdf(words("7"), box()),
        "a marker pen": lambda: pdf(words(), made.marker_pen),
        "a pasted black image": lambda: pdf(words(), made.picture(Image.new("L", (1, 1)), made.BOX)),
        "a box in a form": lambda: stamped(words(), box()),
        "a box with its exemption": lambda: pdf(words(), box(), words("(b)(6)", colors.white)),
        "an annotation": lambda: annotated(pdf(words()), "/Square"),
        "a turned page": lambda: edited(made.false_redaction(), lambda file: file.pages[0].rotate(90)),
        "a scan that keeps its OCR text": lambda: pdf(scan(burnt_in=True), words(mode=3)),
        "a file that forbids copying": lambda: edited(
            made.false_redaction(), lambda file: file.encrypt("", "owner", permissions_flag=0)
        ),
    },
    FindingKind.SCAN_UNDER_BOX: {
        "a box on a scan": lambda: pdf(scan(), box()),
        "an annotation on a scan": lambda: annotated(pdf(scan()), "/Square"),
    },
    FindingKind.UNAPPLIED_REDACTION: {"a mark to redact": lambda: annotated(pdf(words()), "/Redact")},
    FindingKind.TRACKED_CHANGES: {"a tracked deletion": lambda: word_file(made.tracked_deletion)},
    FindingKind.COMMENTS: {
        "a comment in Word": lambda: word_file(lambda document, run: document.add_comment(run, "Withhold?")),
        "a comment on a cell": lambda: workbook(made.cell_comment),
    },
    FindingKind.HIDDEN_TEXT: {
        "hidden text": lambda: word_file(lambda _, run: setattr(run.font, "hidden", True))
    },
    FindingKind.BLACKED_OUT_TEXT: {"a black highlight": lambda: word_file(made.highlighted())},
    FindingKind.HIDDEN_SHEETS: {
        "a hidden sheet": lambda: workbook(lambda sheet: setattr(sheet, "sheet_state", "hidden")),
        "a very hidden sheet": lambda: workbook(lambda sheet: setattr(sheet, "sheet_state", "veryHidden")),
    },
    FindingKind.HIDDEN_CELLS: {
        "a hidden column": lambda: workbook(lambda sheet: sheet.column_dimensions.group("B", hidden=True)),
        "a hidden row": lambda: workbook(lambda sheet: sheet.row_dimensions.group(1, hidden=True)),
    },
    FindingKind.HIDDEN_SLIDES: {
        "a hidden slide": lambda: slides(lambda slide: slide.element.set("show", "0"))
    },
    FindingKind.SPEAKER_NOTES: {
        "notes": lambda: slides(lambda slide: setattr(slide.notes_slide.notes_text_frame, "text", "Deny it"))
    },
    FindingKind.ARCHIVE: {"a zip": lambda: made.saved(archive)},
    FindingKind.LOCKED: {"a password": lambda: edited(pdf(), lambda file: file.encrypt("secret"))},
    FindingKind.UNREADABLE: {"a cut PDF": lambda: pdf()[:200], "a cut Word file": lambda: word_file()[:2000]},
    None: {
        "a plain letter": lambda: pdf(words()),
        "a proper redaction": lambda: pdf(box()),
        "a proper redaction with its exemption": lambda: pdf(box(), words("(b)(6)", colors.white)),
        "a proper redaction with filler": lambda: pdf(words("XXXX XXXX"), box()),
        "a proper redaction that grazes the next word": lambda: pdf(box(place=(170, 696, 160, 15))),
        "a properly redacted scan": lambda: pdf(scan(burnt_in=True)),
        "a properly redacted scan with a box too": lambda: pdf(scan(burnt_in=True), box()),
        "a scan with OCR text": lambda: pdf(scan(), words(mode=3)),
        "a white heading on black": lambda: pdf(box(place=(190, 690, 300, 30)), words(colour=colors.white)),
        "small white print on navy": lambda: pdf(box(colors.navy), words(colour=colors.white, size=5)),
        "a large bold title": lambda: pdf(
            box(place=(0, 0, 99, 99)), words("II. Ill-1", font="Helvetica-Bold", size=60)
        ),
        "a yellow highlight": lambda: pdf(box(colors.yellow), words()),
        "a table with fills": made.striped_table,
        "a caption on a photograph": lambda: pdf(made.photograph(), box(place=(60, 380, 500, 50))),
        "a plain Word file": word_file,
        "white on black in Word": lambda: word_file(made.highlighted("FFFFFF")),
        "text that is no longer hidden": lambda: word_file(lambda _, run: setattr(run.font, "hidden", False)),
        "a plain workbook": workbook,
        "an empty hidden column": lambda: workbook(
            lambda sheet: sheet.column_dimensions.group("D", hidden=True)
        ),
        "an empty notes page": lambda: slides(lambda slide: slide.notes_slide),
        "a video": lambda: b"\0\0\0\x18ftypmp42",
    },
}
ROWS = [(name, kind) for kind, files in FILES.items() for name in files]


@pytest.fixture(scope="module")
def inspected(tmp_path_factory):
    folder = tmp_path_factory.mktemp("documents")
    for name, kind in ROWS:
        (folder / name).write_bytes(FILES[kind][name]())
    return {path.name: found for path, found in process.inspect(list(folder.iterdir())).items()}


@pytest.mark.parametrize(("name", "kind"), ROWS)
def test_what_is_found(inspected, name, kind):
    assert [finding.kind for finding in inspected[name]] == ([kind] if kind else [])


def test_the_page_is_drawn_with_the_place_ringed_and_the_words_given(tmp_path):
    (path := tmp_path / "letter").write_bytes(made.false_redaction(pages_before=2))
    assert process.inspect([path]) == {path: [Finding(FindingKind.TEXT_UNDER_BOX, (3,))]}
    [page] = process.draw({path: [3]})[path]
    assert list(page.words) == [made.SECRET]
    picture = Image.open(BytesIO(base64.b64decode(page.png_base64)))
    ring, below = (
        picture.crop(place).getcolors(9999) for place in ((380, 150, 730, 200), (0, 300, 999, 999))
    )
    assert (255, 0, 0) in [colour for _, colour in ring]
    assert (255, 0, 0) not in [colour for _, colour in below]


def test_a_file_that_takes_too_long_is_reported_as_unchecked(tmp_path, monkeypatch):
    monkeypatch.setattr(process, "SECONDS_A_FILE", 0)
    (path := tmp_path / "long").write_bytes(made.false_redaction(pages_before=300))
    assert process.inspect([path]) == {path: [Finding(FindingKind.UNREADABLE)]}
