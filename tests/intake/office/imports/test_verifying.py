from datetime import date

import pytest

from directive.engine.scope import Item
from foia.audit.models import Event
from priors import actions
from priors.models import Prior
from tests.support.cases import proposed_case, quarry_emails
from tests.support.imports import HEADER, imported, line, verification
from tests.support.priors import edit_prior


@pytest.fixture
def prior(office):
    imported(HEADER + line() + line("L-2", "Miscellaneous", closing="Granted"))
    return Prior.objects.get(reference="L-1")


@pytest.fixture
def case(prior):
    return proposed_case(quarry_emails(window_from=date(2015, 1, 1), window_to=date(2017, 12, 31)))


@pytest.fixture
def verify(signed_in, officer, case):
    def post(prior, **changes):
        data = verification(prior, **changes) | {"case": case.reference}
        response = signed_in(officer).post(f"/priors/{prior.pk}/verify/", data, follow=True)
        case.refresh_from_db()
        return response

    return post


def restrictions(prior):
    return Prior.objects.get(pk=prior.pk).production.restricted


def test_it_is_shown_but_not_reused_and_both_pages_offer_the_check(prior, case, signed_in, officer):
    assert case.proposal.disposition == "NO_REUSE_PRIOR"
    for page in (case, prior):
        assert "Verify L-1</button>" in signed_in(officer).get(page.get_absolute_url()).text


def test_one_step_verifies_it_and_redraws_the_proposal(prior, case, verify, officer):
    page = verify(prior, search_cutoff="2016-06-30").text
    assert (case.proposal.disposition, case.proposal.line["residual_from"]) == ("PARTIAL", "2016-07-01")
    assert "Verify L-1</button>" not in page
    assert Event.objects.get(action="prior.verified").actor == officer


def test_a_prior_with_no_known_matter_touches_no_request(prior):
    case = proposed_case(Item(window_from=date(2015, 1, 1)))
    assert "L-2" not in [match.reference for match in case.proposal.touching]


def test_it_cannot_be_verified_without_a_matter_and_an_outcome(verify):
    vague = Prior.objects.get(reference="L-2")
    response = verify(vague, status="", location="Cabinet 4")
    assert response.status_code == 422
    for words in ("Choose the matter", "Say what was released", "Cabinet 4"):
        assert words in response.text
    assert restrictions(vague) == ["unverified"]


@pytest.mark.parametrize(
    "changes",
    [
        {"window_to": "2014-01-01"},
        {"search_cutoff": "2025-06-01"},
        {"produced_on": "2095-01-01"},
        {"topics": []},
    ],
)
def test_an_impossible_correction_is_refused(prior, verify, changes):
    assert verify(prior, **changes).status_code == 422
    assert restrictions(prior) == ["unverified"]


@pytest.mark.parametrize(
    ("changes", "left"),
    [({"narrowed_to": "benzene"}, "narrowed"), ({"requester_only": "on"}, "requester_only")],
)
def test_a_limit_found_while_checking_keeps_it_from_reuse(prior, case, verify, changes, left):
    verify(prior, **changes)
    assert (restrictions(prior), case.proposal.disposition) == ([left], "NO_REUSE_PRIOR")


def test_a_change_made_meanwhile_must_be_seen_and_is_not_lifted(prior, verify):
    actions.restrict(Prior.objects.get(pk=prior.pk).production, "recalled", actor=None)
    assert "was changed while this page was open" in verify(prior).text
    verify(Prior.objects.get(pk=prior.pk))
    assert restrictions(prior) == ["recalled"]


def test_names_are_shown_and_corrected_and_then_answer_for_themselves(prior, verify, signed_in, officer):
    prior = edit_prior("L-1", matters=[], subjects=["Gull Ferries"], documents=["HB-2O41"])
    assert "HB-2O41</textarea>" in signed_in(officer).get(prior.get_absolute_url()).text
    verify(prior, documents="HB-2041", complete="on")
    asked = Item(record_types=("email",), documents=("hb 2041",))
    assert proposed_case(asked).proposal.disposition == "DUPLICATE"


def test_a_narrowed_prior_stays_so_until_somebody_restates_it(office, verify, signed_in, officer):
    old = Prior.objects.get(reference="P-001").entry()
    old = old.model_copy(
        update={
            "matters": [],
            "subjects": ["Gull Ferries"],
            "restricted": ["narrowed"],
            "narrowed_to": "silt",
        }
    )
    boxes = [
        old.model_copy(update={"id": "N-1"}),
        old.model_copy(update={"id": "N-2", "topics": ["personnel"]}),
    ]
    prior, sibling = actions.add_production(boxes, actor=None)
    assert "restate it" in signed_in(officer).get(prior.get_absolute_url()).text
    assert "Say whether all of this was searched" in verify(prior, keywords="silt", narrowed_to="").text
    assert verify(prior, keywords="silt", all_searched="yes").status_code == 422
    assert restrictions(prior) == ["narrowed"]
    assert "N-1 is restated" in verify(prior, keywords="silt", narrowed_to="", all_searched="yes").text
    sibling.refresh_from_db()
    assert (restrictions(prior), sibling.keywords) == ([], ["silt"])
    for keywords, disposition in ((("silt",), "DUPLICATE"), ((), "DISTINCT")):
        case = proposed_case(quarry_emails(matters=(), subjects=("Gull Ferries",), keywords=keywords))
        assert case.proposal.disposition == disposition
