"""The sample office, grown: a few hot matters, a long tail, and some department-wide priors."""

import json
import random
from datetime import date, timedelta
from functools import cache
from itertools import product
from typing import NamedTuple

from directive.engine.days import Window
from directive.engine.names import names
from directive.engine.reuse import PriorSearch
from directive.engine.scope import Cells
from directive.policy_json import POLICY
from directive.priors_json import PriorEntry
from foia.locations import asset_dir

SAMPLE = asset_dir("fixtures") / "offices" / "cascadia"
HOT_MATTERS = 5
HOT_SHARE = 0.15
DEPARTMENT_WIDE_SHARE = 0.02
FIRST_DAY, LAST_DAY = date(2001, 3, 4), date(2026, 3, 4)

_SYLLABLES = [
    *("Ash", "Bel", "Cor", "Dun", "Elm", "Fen", "Gar", "Hal", "Kin", "Lang"),
    *("Mar", "Nor", "Oak", "Pen", "Red", "Stan", "Tor", "Wal", "Wes", "Yar"),
]
_ENDINGS = ["bury", "combe", "dale", "field", "ford", "ham", "ley", "mouth", "ton", "wick"]
_FEATURES = ["Bank", "Bend", "Bridge", "Cross", "Gate", "Grove", "Heath", "Hill", "Park", "Vale"]
_KINDS = ["mill", "depot", "farm", "clinic", "yard", "works", "estate", "harbour", "kiln", "tannery"]
_shared_set, _shared_names = cache(frozenset), cache(names)


class MadeUpPrior(NamedTuple):
    """Far quicker to make than a PriorEntry."""

    id: str
    subject: str
    matters: tuple[str, ...]
    topics: tuple[str, ...]
    custodians: tuple[str, ...]
    record_types: tuple[str, ...]
    window_from: date
    window_to: date
    status: str
    produced_on: date
    restricted: tuple[str, ...]
    subjects: tuple[str, ...] = ()
    documents: tuple[str, ...] = ()
    people: tuple[str, ...] = ()
    complete: bool = False

    def entry(self):
        return PriorEntry(
            **self._asdict() | {"search_cutoff": self.window_to, "restricted": [*self.restricted]}
        )

    def search(self):
        keys = map(_shared_set, (self.matters, self.topics, self.custodians, self.record_types))
        cells = Cells(*keys, *map(_shared_names, (self.subjects, self.documents, self.people)))
        window = Window(self.window_from, self.window_to)
        return PriorSearch(
            self.id,
            cells,
            window,
            self.window_to,
            self.status,
            self.produced_on,
            self.restricted,
            self.complete,
        )


@cache
def _site_names():
    towns = [f"{a}{b.lower()}{c}" for a, b, c in product(_SYLLABLES, _SYLLABLES, _ENDINGS)]
    names = [" ".join(parts) for parts in product(towns, _FEATURES, _KINDS)]
    random.Random(0).shuffle(names)
    return names


def site_name(number):
    return _site_names()[number]


def site_key(number):
    """The lower the number, the more priors it has."""
    return f"site-{number}"


def rules(matters):
    """policy.json, with so many more matters."""
    sample = json.loads((SAMPLE / "policy.json").read_text())
    sample["matters"] += [
        {"key": site_key(n), "label": site_name(n), "aliases": [f"WQ-{n:06}"]} for n in range(matters)
    ]
    return sample


def policy(matters):
    return POLICY.validate_python(rules(matters))


def priors(count, matters):
    """Priors over 25 years. A shorter log is the beginning of a longer one."""
    chance, office = random.Random(7), policy(0)

    def some(axis):
        return tuple(sorted(chance.sample(list(office.terms[axis]), chance.randint(1, 2))))

    # Drawn once, as drawing is most of the work.
    narrow = [(some("topics"), some("custodians"), some("record_types")) for _ in range(5000)]
    every_topic = tuple(sorted(office.terms["topics"]))
    statuses = chance.choices(office.release_status, [55, 25, 5, 15], k=997)
    for number in range(count):
        share, (topics, custodians, record_types) = chance.random(), chance.choice(narrow)
        if share < DEPARTMENT_WIDE_SHARE:
            matter, topics = office.default_matter, every_topic
        elif share < DEPARTMENT_WIDE_SHARE + HOT_SHARE:
            matter = site_key(chance.randrange(HOT_MATTERS))
        else:
            matter = site_key(HOT_MATTERS + int((matters - HOT_MATTERS) * chance.random() ** 1.5))
        last = LAST_DAY - timedelta(30 + chance.randrange((LAST_DAY - FIRST_DAY).days - 730))
        yield MadeUpPrior(
            f"LOG-{last.year}-{number:07}",
            f"{record_types[0]} on {topics[0]} at {matter}",
            (matter,),
            topics,
            custodians,
            record_types,
            last - timedelta(chance.randrange(30, 700)),
            last,
            statuses[number % len(statuses)],
            last + timedelta(30),
            ("requester_only",) if number % 40 == 39 else (),
        )


def subject_name(number):
    """No matter has it, as there are far fewer of those."""
    return site_name(-1 - number)


def document_number(number):
    return f"IR{number:08}"


def with_names(plain, subjects):
    """Of every ten, three are about a subject, two are numbered reports and one is a person's mail."""
    for number, prior in enumerate(plain):
        tenth, place = divmod(number, 10)
        if place < 3:
            yield prior._replace(matters=(), subjects=(subject_name((3 * tenth + place) % subjects),))
        elif place < 5:
            yield prior._replace(documents=(document_number(number),), complete=place == 3)
        else:
            yield prior._replace(people=(f"Person {tenth % 5000}",)) if place == 5 else prior


def write_office(folder, count, matters):
    (folder / "policy.json").write_text(json.dumps(rules(matters)))
    entries = ",".join(one.entry().model_dump_json() for one in priors(count, matters))
    (folder / "priors.json").write_text(f"[{entries}]")
    return folder
