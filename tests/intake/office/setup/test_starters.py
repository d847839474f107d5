from collections import Counter
from datetime import date

import pytest

from directive.engine.scope import AXES
from intake.office.setup.starters import KINDS, starter
from intake.triage.readers import Readers


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("axis", AXES)
def test_every_term_is_described_and_no_name_fits_two(kind, axis):
    terms = starter(kind).in_use[axis]
    names = Counter(name.casefold() for term in terms for name in (term.label, *term.aliases))
    assert [name for name, count in names.items() if count > 1] == []
    assert [term.key for term in terms if not (term.description and term.aliases)] == []


@pytest.mark.parametrize(
    ("kind", "asked", "scope"),
    [
        ("agency", "your lawyers' memos about lawsuits", ["litigation", "counsel", "memo"]),
        ("agency", "emails of the Director's office about the budget", ["spending", "executive", "email"]),
        ("city", "the mayor's emails with lobbyists", ["lobbying", "mayor", "email"]),
        ("city", "all invoices for pothole repairs", ["maintenance", "works", "invoice"]),
    ],
)
def test_an_everyday_request_is_read_from_the_first_day(kind, asked, scope):
    readers = Readers.from_environment(environment={})
    chosen = readers.read(f"Please send {asked} from 2025.", date(2026, 3, 4), starter(kind), lambda _: [])
    [item] = chosen.assessment.items
    assert item.cells.sorted_keys()[1:] == [[key] for key in scope]
