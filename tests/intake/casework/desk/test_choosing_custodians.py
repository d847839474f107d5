import pytest
from django.urls import reverse
from lxml import html

from directive.engine.scope import Item
from intake.casework.cases.models import Case, State
from intake.casework.decisions.actions import confirm
from tests.support.cases import proposed_case, unread_case
from tests.support.closing import closed
from tests.support.pages import words
from tests.support.readings import press

COMPANY = Item(subjects=("Kestrel Outfitters",))


@pytest.fixture
def client(office, officer, signed_in):
    return signed_in(officer)


def ticked(client, case, form, query=""):
    page = html.fromstring(client.get(case.get_absolute_url() + query).content)
    return page.xpath("//input[@name='custodians'][@form=$form][@checked]/@value", form=form)


def test_where_nothing_says_who_holds_them_nobody_is_searched_by_default(client, office):
    case = proposed_case(COMPANY)
    assert ticked(client, case, "decide") == []
    assert len(ticked(client, case, "decide", "?tick=all")) == len(office.policy.in_use["custodians"])
    page = html.fromstring(client.get(case.get_absolute_url()).content)
    sent = {one.name: one.value for one in page.xpath("//input[@form='decide'][@type='hidden']")}
    assert "Choose at least one custodian" in words(press(client, case, "confirm", sent), "//body")
    press(client, case, "confirm", sent | {"custodians": "Permitting Office"})
    assert [search.custodian for search in case.searches.all()] == ["Permitting Office"]


def test_the_directives_custodians_are_ticked(client):
    case = proposed_case(Item(subjects=COMPANY.subjects, topics=("permitting", "enforcement")))
    assert set(ticked(client, case, "decide")) == set(case.proposal.line["residual_custodians"])
    assert ticked(client, case, "decide", "?tick=none") == []


def test_a_repeat_is_offered_the_custodians_that_were_chosen_before(client, officer):
    first = proposed_case(COMPANY)
    confirm(first, first.proposal_id, custodians=["Permitting Office"], actor=officer)
    closed(first, officer)
    again = proposed_case(COMPANY)
    assert ticked(client, again, "state-custodians") == ["Permitting Office"]
    press(client, again, "state_custodians")
    assert again.proposal.disposition == "DUPLICATE"


def test_a_request_that_could_not_be_read_has_its_search_open_on_the_page(client):
    case = unread_case("Whatever you have on the old pier.")
    Case.objects.update(is_being_read=False, problem="The reader failed.")
    page = html.fromstring(client.get(case.get_absolute_url()).content)
    assert page.xpath("//details[@open]//form/@action") == [reverse("search_as_written", args=[case])]
    press(client, case, "search_as_written", {"custodians": "Permitting Office"})
    assert (case.state, case.searches.count()) == (State.DECIDED, 1)
