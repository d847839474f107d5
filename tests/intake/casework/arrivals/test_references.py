import pytest

from intake.casework.arrivals.references import quoted_in
from priors.actions import add_production
from priors.models import Prior
from tests.support.cases import unread_case
from tests.support.plans import tables_scanned

STORED = ["ABC-2023-001881", "2022-004410", "FOIA 23-145", "2024", "317"]
QUOTES = {
    "Everything released under 2023-001881.": ["ABC-2023-001881"],
    "See abc-2023-001881, and (P-001).": ["ABC-2023-001881", "P-001"],
    "Your number was XYZ\u20112022\u2011004410": ["2022-004410"],
    "As in FOIA 23-145": ["FOIA 23-145"],
    "The answer to request #317": ["317"],
    "Same as rq-0001": ["RQ-0001"],
    "Same as RQ 0001": ["RQ-0001"],
    "Your file OLD/77": ["RQ-0001"],
    "All 317 emails from 2024, or 2023-2024": [],
    "Under 2023-00188, P-0011 or XP-001": [],
}


@pytest.fixture
def references(office, cascadia):
    unread_case(external_reference="OLD/77")
    for reference in STORED:
        add_production([cascadia.priors[0].model_copy(update={"id": reference})], actor=None)


def test_a_reference_is_found_however_it_is_quoted_and_nothing_else_is(references):
    found = {text: sorted(str(one.target) for one in quoted_in(unread_case(text))) for text in QUOTES}
    assert found == QUOTES


def test_the_case_page_links_to_it_but_not_to_the_case_itself(references, desk):
    case = unread_case("This is RQ-0002. Send everything released under 2023-001881.")
    prior = Prior.objects.get(reference="ABC-2023-001881")
    assert [one.target for one in quoted_in(case)] == [prior]
    assert f'<a href="{prior.get_absolute_url()}">{prior}</a>' in desk.get(case.get_absolute_url()).text


def test_a_text_full_of_numbers_takes_few_queries(references, django_assert_max_num_queries):
    case = unread_case("P-001 " + " ".join(f"2021-{serial:06}" for serial in range(20_000)))
    with django_assert_max_num_queries(6):
        assert [one.words for one in quoted_in(case)] == ["P-001"]


def test_neither_the_log_nor_the_cases_are_scanned_for_the_end_of_a_reference(references):
    case = unread_case("Everything released under 2023-001881 or 2021-0042.")
    assert not tables_scanned(lambda: quoted_in(case)) & {"priors_prior", "cases_case"}
