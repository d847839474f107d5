"""Read a picture of a page with Tesseract, where it is installed."""

import os
import shutil
import subprocess
from itertools import groupby
from statistics import mean

from intake.triage.extraction.arrival import Words
from intake.triage.extraction.limits import OCR_SECONDS
from intake.triage.extraction.wrapping import Line, unwrap

READ_BY_OCR = "The text was read from a scan by OCR. Check its names and dates against the original."
SCAN = "It is a scan with no text that could be read."
# Tesseract finds a few doubtful "words" in any photograph.
_LEAST_CONFIDENCE = 60


def image_words(image: bytes) -> Words:
    text = unwrap(recognise(image, OCR_SECONDS))
    return Words(text, notes=(READ_BY_OCR,)) if text else Words(problem=SCAN)


def recognise(image: bytes, seconds: float) -> list[list[Line]]:
    """The lines of each page; no pages if Tesseract is missing, fails or runs out of time."""
    program = shutil.which("tesseract")
    if program is None or seconds <= 0:
        return []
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
        return []
    # Columns: level, page, block, paragraph, line, word, left, top, width, height, confidence, text.
    rows = [line.split("\t") for line in done.stdout.decode(errors="replace").splitlines()[1:]]
    words = [row for row in rows if len(row) == 12 and row[11].strip()]
    if len(words) < 3 or mean(float(word[10]) for word in words) < _LEAST_CONFIDENCE:
        return []
    return [_lines(list(page)) for _, page in groupby(words, lambda word: word[1])]


def _lines(words: list[list[str]]) -> list[Line]:
    """Boxes round ink vary too much to measure spacing, so Tesseract's paragraphs are set evenly."""
    lines, baseline = [], 0
    for _, paragraph in groupby(words, lambda word: word[2:4]):
        baseline += 2
        for _, group in groupby(paragraph, lambda word: word[4]):
            line, baseline = list(group), baseline + 1
            right = int(line[-1][6]) + int(line[-1][8])
            lines.append(Line(" ".join(word[11] for word in line), int(line[0][6]), right, baseline, 1))
    return lines
