import pytest

from directive.actions import add_matters
from directive.in_force import in_force
from directive.priors_json import UNKNOWN_MATTER
from intake.office.imports import chores
from intake.office.imports.offers import offers
from priors.models import Prior
from tests.support.imports import HEADER, MARINA, imported, line, verification, work_through

LOG = (
    HEADER
    + line("L-1", f"HAPO: {MARINA}")
    + line("L-2", "HAPO: Inspection reports from 2021")
    + line("L-3", MARINA)
    + line("L-4", "Inspection reports for the Tern Island Cannery from 2022")
)
MARINA_KEY, UNKNOWN = ["harlow-point-marina"], [UNKNOWN_MATTER]


@pytest.fixture
def job(office):
    return imported(LOG)


def matters():
    return [prior.matters for prior in Prior.objects.filter(reference__startswith="L-").order_by("reference")]


def test_a_recurring_name_is_offered_with_its_code(job, office):
    found = [(offer.name, offer.codes, offer.rows, offer.is_likely) for offer in offers(office.policy)]
    assert found == [("Harlow Point Marina", ("HAPO",), 3, True)]


def test_accepting_it_has_the_rows_that_name_it_read_again(job, signed_in, admin):
    signed_in(admin).post("/imports/names/", {"name": "harlow point marina"})
    work_through(job)
    assert matters() == [MARINA_KEY, MARINA_KEY, MARINA_KEY, UNKNOWN]
    assert "unverified" in Prior.objects.get(reference="L-1").production.restricted
    assert offers(in_force().policy) == []


def test_a_matter_added_anywhere_else_is_noticed(job, officer):
    add_matters(["Tern Island Cannery"], actor=officer)
    chores.sweep()
    work_through(job)
    assert matters() == [UNKNOWN, UNKNOWN, UNKNOWN, ["tern-island-cannery"]]


def test_what_a_person_verified_is_not_read_again(job, signed_in, admin):
    client, prior = signed_in(admin), Prior.objects.get(reference="L-3")
    client.post("/imports/names/", {"name": "harlow point marina"})
    client.post(f"/priors/{prior.pk}/verify/", verification(prior, matters=["riverside-quarry"]))
    work_through(job)
    assert matters() == [MARINA_KEY, MARINA_KEY, ["riverside-quarry"], UNKNOWN]


def test_rows_that_make_no_prior_count_too_but_only_once(job, office):
    for _ in range(2):
        imported(HEADER + line("L-5", "Inspection reports for the Tern Island Cannery", closing="Withdrawn"))
    assert ("Tern Island Cannery", 2) in [(offer.name, offer.rows) for offer in offers(office.policy)]
