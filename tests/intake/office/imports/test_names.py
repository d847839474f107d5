import pytest

from directive.actions import add_matters
from directive.in_force import in_force
from intake.office.imports import chores
from intake.office.imports.offers import offers
from priors.models import Prior
from tests.support.cases import read, unread_case
from tests.support.imports import HEADER, MARINA, imported, line, verification, work_through

LOG = (
    HEADER
    + line("L-1", f"HAPO: {MARINA}")
    + line("L-2", "HAPO: Inspection reports from 2021")
    + line("L-3", MARINA)
    + line("L-4", "Inspection reports for the Tern Island Cannery from 2022")
)
MARINA_KEY, UNLISTED = ["harlow-point-marina"], []


@pytest.fixture
def job(office):
    return imported(LOG)


def matters():
    return [prior.matters for prior in Prior.objects.filter(reference__startswith="L-").order_by("reference")]


def test_a_recurring_name_is_offered_with_its_code(job, office):
    found = [(offer.name, offer.codes, offer.rows, offer.is_sure) for offer in offers(office.policy)]
    assert found == [("Harlow Point Marina", ("HAPO",), 3, True)]


def test_accepting_it_has_the_rows_that_name_it_read_again(job, signed_in, admin):
    signed_in(admin).post("/imports/names/", {"name": "harlow point marina"})
    work_through(job)
    assert matters() == [MARINA_KEY, MARINA_KEY, MARINA_KEY, UNLISTED]
    assert "unverified" in Prior.objects.get(reference="L-1").production.restricted
    assert offers(in_force().policy) == []


def test_a_matter_added_anywhere_else_is_noticed(job, officer):
    add_matters(["Tern Island Cannery"], actor=officer)
    chores.sweep()
    work_through(job)
    assert matters() == [UNLISTED, UNLISTED, UNLISTED, ["tern-island-cannery"]]


def test_what_a_person_verified_is_not_read_again(job, signed_in, admin):
    client, prior = signed_in(admin), Prior.objects.get(reference="L-3")
    client.post("/imports/names/", {"name": "harlow point marina"})
    client.post(f"/priors/{prior.pk}/verify/", verification(prior, matters=["riverside-quarry"], subjects=""))
    work_through(job)
    assert matters() == [MARINA_KEY, MARINA_KEY, ["riverside-quarry"], UNLISTED]


def test_rows_that_make_no_prior_count_too_but_only_once(job, office):
    for _ in range(2):
        imported(HEADER + line("L-5", "Inspection reports for the Tern Island Cannery", closing="Withdrawn"))
    assert ("Tern Island Cannery", 2) in [(offer.name, offer.rows) for offer in offers(office.policy)]


def test_names_can_be_renamed_merged_and_given_custodians_and_open_cases_follow(job, signed_in, admin):
    more = (line(f"M-{number}", "Emails about the Tern Island Cannery") for number in range(2))
    imported(HEADER + "".join(more))
    case = read(unread_case("Please send inspection reports for the Harlow Point Marina from 2022 to 2023."))
    ticked = {"name": ["harlow point marina", "tern island cannery"], "own_custodians": "on"}
    labels = {"label-harlow-point-marina": "Harlow Harbour", "label-tern-island-cannery": "harlow harbour"}
    signed_in(admin).post("/imports/names/", ticked | labels)
    work_through(job)
    term = in_force().policy.terms["matters"]["harlow-harbour"]
    assert set(term.aliases) == {"Harlow Point Marina", "HAPO", "Tern Island Cannery"}
    line_now = read(case).proposal.line
    assert (line_now["residual_custodians"], "L-3" in line_now["matched_priors"]) == (
        ["harlow-harbour"],
        True,
    )


def test_a_name_can_be_merged_into_a_matter_and_a_refusal_keeps_what_was_typed(job, signed_in, admin):
    client, sent = (
        signed_in(admin),
        {"name": "harlow point marina", "label-harlow-point-marina": "Sunset Marina"},
    )
    refused = client.post("/imports/names/", sent | {"custodian-harlow-point-marina": "Docks"})
    assert (refused.status_code, 'value="Docks"' in refused.text) == (422, True)
    client.post("/imports/names/", sent)
    assert "HAPO" in in_force().policy.terms["matters"]["sunset-marina"].aliases
    assert "Nothing was added" in client.post("/imports/names/", sent).text


def test_another_spelling_is_pointed_out_and_not_ticked(office):
    spellings = ["Tern Island State Park"] * 4 + ["Tern Islands Park"] * 3 + ["Skua Bay Marina"] * 2
    imported(HEADER + "".join(line(f"L-{n}", f"Emails about {name}") for n, name in enumerate(spellings)))
    assert [(offer.name, offer.is_sure, offer.resembles) for offer in offers(office.policy)] == [
        ("Tern Island State Park", True, ""),
        ("Tern Islands Park", False, "Tern Island State Park"),
        ("Skua Bay Marina", False, ""),
    ]
