"""A long log made from the real ones in ../shared, which hold about 2,400 requests.

Each further copy of a request keeps its wording, and has other numbers and other rare names.
"""

import csv
import random
import re
from collections import Counter
from datetime import date, timedelta
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest

FOLDER = Path(__file__).resolve().parents[3] / "shared" / "real" / "repeats"
_NAME = re.compile(r"\b[A-Z][A-Za-z]{3,}\b")
_NUMBER = re.compile(r"(?<!\d)(?!(?:19|20)\d\d\b)\d{4,}")
_RARE = 5


class Request(NamedTuple):
    reference: str
    received: date
    text: str
    original: str


@cache
def originals():
    texts = []
    for path in sorted(FOLDER.glob("*.csv")):
        with path.open(encoding="utf-8", newline="") as file:
            texts += [row["description"] for row in csv.DictReader(file)]
    if not texts:
        pytest.skip("the real logs of ../shared are missing")
    random.Random(0).shuffle(texts)
    return texts


def requests(count):
    """Spread over ten years, oldest first."""
    texts, chance = originals(), random.Random(count)
    uses = Counter(name for text in texts for name in set(_NAME.findall(text)))
    for number in range(count):
        copy, original = number // len(texts), texts[number % len(texts)]
        text = _disguised(original, copy, uses, chance) if copy else original
        yield Request(f"L-{number:07}", date(2015, 1, 1) + timedelta(3650 * number // count), text, original)


def _disguised(text, copy, uses, chance):
    def name(match):
        own = random.Random(f"{copy} {match[0].lower()}")
        other = "".join(own.choice("bdfgklmnprtv") + own.choice("aeiou") for _ in range(4)).title()
        return match[0] if uses[match[0]] > _RARE else other

    def number(match):
        return "".join(chance.choices("123456789", k=len(match[0])))

    return _NUMBER.sub(number, _NAME.sub(name, text))
