"""Read a picture of a page with Tesseract, where it is installed."""

import os
import shutil
import subprocess
from dataclasses import dataclass, field
from itertools import groupby
from statistics import mean

from intake.triage.extraction.arrival import Words
from intake.triage.extraction.documents.paragraphs import PrintedLine, unwrap
from intake.triage.extraction.limits import OCR_SECONDS

READ_BY_OCR = "The text was read from a scan by OCR. Check its names and dates against the original."
SCAN = "It is a scan with no text that could be read."
# Tesseract finds a few doubtful "words" in any photograph.
_LEAST_CONFIDENCE = 60
# Below this, a word is likely to be handwriting, a tick box or a smudge.
_LEGIBLE = 50


@dataclass(frozen=True)
class Scan:
    pages: list[list[PrintedLine]] = field(default_factory=list)
    unread: tuple[str, ...] = ()


def image_words(image: bytes) -> Words:
    scan = recognise(image, OCR_SECONDS)
    text = unwrap(scan.pages)
    return Words(text, notes=(READ_BY_OCR,), unread=scan.unread) if text else Words(problem=SCAN)


def recognise(image: bytes, seconds: float) -> Scan:
    """It has no pages if Tesseract is missing, fails or runs out of time."""
    program = shutil.which("tesseract")
    if program is None or seconds <= 0:
        return Scan()
    try:
        done = subprocess.run(
            [program, "stdin", "stdout", "--psm", "4", "tsv"],
            input=image,
            capture_output=True,
            timeout=seconds,
            check=True,
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},
        )
    except (OSError, subprocess.SubprocessError):
        return Scan()
    # Columns: level, page, block, paragraph, line, word, left, top, width, height, confidence, text.
    rows = [line.split("\t") for line in done.stdout.decode(errors="replace").splitlines()[1:]]
    words = [row for row in rows if len(row) == 12 and row[11].strip()]
    if len(words) < 3 or mean(float(word[10]) for word in words) < _LEAST_CONFIDENCE:
        return Scan()
    pages = [_lines(list(page)) for _, page in groupby(words, lambda word: word[1])]
    if unclear := [f"“{word[11]}”" for word in words if float(word[10]) < _LEGIBLE]:
        return Scan(pages, (f"Some marks on the scan could not be made out: {', '.join(unclear[:10])}.",))
    return Scan(pages)


def _lines(words: list[list[str]]) -> list[PrintedLine]:
    """Boxes round ink vary too much to measure spacing, so Tesseract's paragraphs are set evenly."""
    lines, baseline = [], 0
    for _, paragraph in groupby(words, lambda word: word[2:4]):
        baseline += 2
        for _, group in groupby(paragraph, lambda word: word[4]):
            line, baseline = list(group), baseline + 1
            right = int(line[-1][6]) + int(line[-1][8])
            lines.append(
                PrintedLine(" ".join(word[11] for word in line), int(line[0][6]), right, baseline, 1)
            )
    return lines
