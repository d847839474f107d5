"""A log of 1,000,000 priors and 100,000 subjects against one of 1,000: reconciling, and the log's pages.

The small log holds every prior of the large one that touches a timed request, so both give the same answers.
"""

import gc
from dataclasses import replace
from datetime import date
from itertools import islice
from operator import attrgetter

from directive.engine.scope import Item
from directive.in_force import in_force
from intake.casework.cases.draft_proposal import draft_proposal
from intake.triage.assessment import assess
from intake.triage.reading.result import Reading, ReadItem
from priors.models import Prior
from tests.benchmarks import filling, made_up
from tests.benchmarks.harness import Figure, best_costs, growth, ratio
from tests.benchmarks.inside import get, open_office, settle
from tests.support.cases import RECEIVED, proposed_case

SMALL = 1000
WHOLE_LOG = []
EMAILS = Item(topics=("permitting",), record_types=("email",), window_from=date(2024, 1, 1))
REQUESTS = {
    "a matter in the long tail": Item(matters=(made_up.site_key(150),), window_from=date(2023, 1, 1)),
    "a hot matter": replace(EMAILS, matters=(made_up.site_key(0),)),
    "the whole department": EMAILS,
    "a subject": Item(subjects=(made_up.subject_name(7),), window_from=made_up.FIRST_DAY),
    "report numbers": Item(documents=tuple(map(made_up.document_number, (13, 24, 33)))),
    "a person's mail": replace(EMAILS, people=("Person 3",)),
}
QUOTES = {"a prior's reference": "See LOG-2024-0000017.", "the end of a reference": "See 2024-0000017."}
LISTS = {
    "the prior log": "/priors/",
    "the prior log of a hot matter": f"/priors/?matter={made_up.site_key(0)}",
    "the prior log, searched for what it lacks": "/priors/?q=zeppelin",
    "the list of subjects": "/subjects/",
}


def measure(bench):
    count, matters = bench.size(1_000_000, 20_000), bench.size(20_000, 400)
    desks = small, large = bench.desk(), bench.desk()
    small.call(fill_small, large.call(fill_large, count, matters), matters)
    for name, item in REQUESTS.items():
        line = large.call(by_index, item)
        assert line == small.call(by_index, item) == large.call(by_scan, item), (
            f"the answers differ for {name}"
        )
        before, after = best_costs((small, by_index, item), (large, by_index, item))
        touching = len({*line["matched_priors"], *line["not_reusable"]})
        yield ratio(f"reconciling {name}, {touching} priors", before, after, ("at most", 2))
        (scan,) = best_costs((large, by_scan, item), rounds=1)
        note = f"{scan.seconds:.1f} s, with the log already in memory; the answers are equal"
        yield Figure("  a scan in Python, against that", scan.seconds / after.seconds, ("at least", 20), note)
    for name, text in QUOTES.items():
        (address,) = {desk.call(open_quoting, text) for desk in desks}
        yield growth(f"a case page that quotes {name}", desks, get, address)
    yield growth("the admin's list of priors", desks, get, "/admin/priors/prior/", target=("at most", 1.5))
    for name, address in LISTS.items():
        yield growth(name, desks, get, address, rounds=3)


def fill_large(count, matters):
    """Returns the priors that the small log needs."""
    open_office(matters)
    WHOLE_LOG.extend(prior.search() for prior in Prior.objects.all())
    # The collector would otherwise walk the log in memory, again and again, and be timed with the desk.
    gc.disable()
    filling.add_priors(remembered(made_up.with_names(made_up.priors(count, matters), count // 10)))
    gc.freeze()
    gc.enable()
    found = (
        draft_proposal(reading(item), in_force().policy, RECEIVED).touching for item in REQUESTS.values()
    )
    touching = [prior.entry() for priors in found for prior in priors if prior.reference.startswith("LOG-")]
    entries = {
        entry.id: entry
        for entry in (
            *touching,
            *(one.entry() for one in made_up.with_names(made_up.priors(SMALL, matters), count // 10)),
        )
    }
    assert len(touching) < SMALL
    return list(islice(entries.values(), SMALL))


def fill_small(entries, matters):
    open_office(matters, entries)
    settle()


def remembered(entries):
    """The scan works from the entries themselves, and so checks the tables that were filled from them."""
    for entry in entries:
        WHOLE_LOG.append(entry.search())
        yield entry


def reading(item):
    return Reading("form", (ReadItem(item),))


def by_index(item):
    return draft_proposal(reading(item), in_force().policy, RECEIVED).assessment.as_line()


def by_scan(item):
    def scan(demand):
        """The quickest plain scan: only those with a site or a number in common go on to the engine."""
        (asked,) = (box.cells for box in demand)
        kind = "documents" if asked.documents else "subjects" if asked.subjects else "matters"
        wanted, values = getattr(asked, kind), attrgetter(f"cells.{kind}")
        return [prior for prior in WHOLE_LOG if not wanted.isdisjoint(values(prior))]

    return assess(reading(item), in_force().policy, RECEIVED, scan).as_line()


def open_quoting(text):
    return proposed_case(text=text).get_absolute_url()
