import pytest

from tests.support.cases import proposed_case
from tests.support.closing import closed, marina_emails
from tests.support.plans import tables_scanned
from tests.support.precedents import index_everything

FILES = {"searches_casefile", "searches_productionfile", "searches_releasedfile"}


@pytest.mark.parametrize("tab", ["", "files/", "closing/"])
def test_a_cases_pages_do_not_read_the_files_of_every_other_case(office, officer, signed_in, tab):
    _, again = (closed(proposed_case(marina_emails()), officer) for _ in range(2))
    index_everything()
    client = signed_in(officer)

    def draw():
        assert client.get(again.get_absolute_url() + tab).status_code == 200

    assert not tables_scanned(draw) & FILES
