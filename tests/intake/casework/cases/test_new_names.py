import pytest

from directive.actions import add_matters
from intake.casework.cases import chores
from intake.casework.cases.actions.proposing import adopt_reading
from intake.casework.cases.actions.rereading import add_as_matter
from intake.triage.reading.result import Reading, ReadItem
from tests.support.cases import read, unread_case
from tests.support.closing import marina_emails

pytestmark = pytest.mark.usefixtures("office")
SITE = "Kestrel Wharf"


def naming_the_site(author=None):
    case = unread_case(f"Please send the inspection reports on {SITE} for 2025.")
    item = ReadItem(marina_emails(matters=(), subjects=(SITE,)))
    adopt_reading(case, Reading("offline", (item,)), actor=author)
    return case


def sites(case):
    reading = read(case).proposal.reading.reading
    return reading.stated_keys("matters"), reading.stated_keys("subjects")


def test_the_others_are_read_again_unless_a_person_has_corrected_them(officer):
    other, corrected = naming_the_site(), naming_the_site(officer)
    (key,) = add_matters([SITE.upper()], actor=None)
    chores.sweep()
    assert sites(other) == ({key}, set())
    assert sites(corrected) == (set(), {SITE})


def test_the_button_on_a_page_that_was_already_open_still_works(officer):
    cases = naming_the_site(), naming_the_site()
    for case in cases:
        add_as_matter(case, SITE, actor=officer)
    assert [sites(case) for case in cases] == [({"kestrel-wharf"}, set())] * 2
