"""How likely a reading is to be right, by weights that `make train` learns from the corpus."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from math import exp, log

from intake.triage.reading.offline.doubts import Doubt
from intake.triage.reading.offline.drafts import Found
from intake.triage.reading.offline.marking import Marked
from intake.triage.reading.offline.mentions import IDLE, LIKELY, SHAKY
from intake.triage.reading.offline.tagger import TAGS, Tag

Signs = Mapping[str, float]
_VALUE_TAGS: tuple[Tag, ...] = tuple(tag for tag in TAGS if tag not in ("ask", *IDLE))


def confidence(doubts: Sequence[Doubt], signs: Signs) -> float:
    """A firm doubt caps it. The rest are weighed."""
    weights = _weights()
    score = sum(weights.get(name, 0) * value for name, value in signs.items())
    return round(min([1 / (1 + exp(-max(score, -20))), *(one.sure for one in doubts if one.is_firm)]), 2)


def signs_of(clauses: Sequence[Marked], values: Sequence[Found], items: int) -> Signs:
    """What is known of a reading that may tell whether it is right."""
    signs = {"always": 1.0, "items": log(max(items, 1))}
    held = {(one.source.sheet, index) for one in values for index in one.source.sheet.run_of(one.mention)}
    counts: Counter[str] = Counter()

    def note(name: str, value: float) -> None:
        signs[name] = max(signs.get(name, 0), value)

    for one in values:
        mention, sheet = one.mention, one.source.sheet
        tag: Tag = next((tag for tag in TAGS if tag == mention.field), "site")
        run = sheet.run_of(mention)
        if mention.key or mention.period:
            counts[mention.field] += 1
            note(f"untagged {tag}", 1 - max(sheet.chance(range(i, i + 1), tag) for i in run))
        if mention.sure < LIKELY:
            note(f"{'shaky' if mention.sure >= SHAKY else 'unsure'} {mention.field}", 1)
        if mention.how == "meaning" and mention.key:
            note(f"loose {mention.field}", 1)
            note(f"close {mention.field}", exp(-5 * mention.margin))
        note("excluded", mention.excluded)
        note("borrowed", not one.source.speaks)
    for marked in clauses:
        sheet = marked.sheet
        for index in (i for i in range(len(sheet.words)) if sheet.is_loose(i) and (sheet, i) not in held):
            for other in _VALUE_TAGS:
                note(f"unheld {other}", sheet.chance(range(index, index + 1), other))
    return signs | {f"several {field}": 1 for field, count in counts.items() if count > items}


@cache
def _weights() -> Signs:
    weights: Signs = json.loads(files(__package__).joinpath("confidence.json").read_text("utf-8"))
    return weights
