import pytest

from intake.office.imports.models import Result
from intake.office.imports.offers import offers
from priors import actions
from priors.logs import SCOPE_COLUMNS
from priors.models import Prior, Production
from tests.support.imports import imported

COLUMNS = (
    "id,subject,matters,topics,custodians,record_types,window_from,window_to,"
    "search_cutoff,status,produced_on\n"
)
ROW = "S-1,=1+1,Riverside quarry,Permitting,all,email,1/1/2015,12/31/2016,2017-01-05,Full grant,2025-02-03\n"

pytestmark = pytest.mark.usefixtures("office")


def download(client, path):
    return b"".join(client.get(path).streaming_content).decode()


def test_the_filled_in_template_imports_as_verified(signed_in, admin, office):
    template = download(signed_in(admin), "/imports/template.csv")
    filled = dict(zip(COLUMNS.strip().split(","), ROW.strip().split(","), strict=True))
    imported(template + ",".join(filled.get(column, "") for column in SCOPE_COLUMNS))
    entry = Prior.objects.get(reference="S-1").entry()
    assert (entry.matters, entry.status, entry.restricted) == (["riverside-quarry"], "released_in_full", [])
    assert len(entry.custodians) == len(office.policy.custodians)


def test_an_export_comes_back_unchanged_and_its_formulas_stay_text(signed_in, admin):
    imported(COLUMNS + ROW)
    named = {"subjects": ["Gull; Ferries"], "documents": ["0012345", "=A1"], "people": ["Núñez, José"]}
    named |= {"matters": [], "keywords": ["silt AND dredging"], "complete": True}
    entry = Prior.objects.get(reference="S-1").entry().model_copy(update=named)
    actions.add_production([entry.model_copy(update={"id": name}) for name in ("S-2", "S-3")], actor=None)
    export = download(signed_in(admin), "/priors/export.csv")
    assert '"\'=1+1"' in export
    before = {prior.reference: prior.search() for prior in Prior.objects.all()}, Production.objects.count()
    for prior in Prior.objects.all():
        actions.delete_prior(prior, actor=None)
    imported(export)
    assert (
        {prior.reference: prior.search() for prior in Prior.objects.all()},
        Production.objects.count(),
    ) == before
    assert Prior.objects.get(reference="S-1").subject == "=1+1"


def test_an_old_export_does_not_bring_back_a_prior_recalled_since(signed_in, admin):
    export, count = download(signed_in(admin), "/priors/export.csv"), Prior.objects.count()
    actions.restrict(Prior.objects.get(reference="P-001").production, "recalled", actor=None)
    job = imported(export)
    assert Prior.objects.count() == count
    assert job.rows.get(is_flagged=True).flags == [
        "differs from the desk's in restricted; the desk's was kept"
    ]


def test_a_row_with_no_cut_off_is_unverified():
    imported(COLUMNS + ROW.replace("2017-01-05", ""))
    assert Prior.objects.get(reference="S-1").production.restricted == ["unverified"]


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("Permitting", "Astrology", "topics: no one topic is called 'Astrology'"),
        ("12/31/2016", "12/31/2014", "window_to: 2014-12-31 is before the start"),
        ("2025-02-03", "", "produced_on: it is empty"),
        ("2025-02-03", "soon", "produced_on: 'soon' is not a date"),
        ("2025-02-03", "2016-02-03", "produced before the search's cut-off"),
        ("2025-02-03", "2095-02-03", "produced after today"),
        ("Full grant", "Sent", "status: 'Sent' is not one of"),
    ],
)
def test_a_bad_row_is_reported_and_the_rest_go_on(right, wrong, cause):
    job = imported(COLUMNS + ROW.replace(right, wrong) + ROW.replace("S-1", "S-2"))
    refused = job.rows.get(result=Result.REFUSED)
    assert refused.number == 2
    assert cause in refused.cause
    assert job.rows.get(result=Result.PRIOR).prior.reference == "S-2"


def test_a_stated_matter_that_the_office_lacks_is_kept_as_a_subject_and_offered(office):
    imported(COLUMNS + ROW.replace("Riverside quarry", "Old Town"))
    assert Prior.objects.values_list("matters", "subjects").get(reference="S-1") == ([], ["Old Town"])
    assert [(offer.name, offer.is_sure) for offer in offers(office.policy)] == [("Old Town", True)]


def test_a_limited_search_is_narrowed_whatever_else_restricts_it():
    imported(
        COLUMNS.replace("\n", ",restricted,narrowed_to\n") + ROW.replace("\n", ",under appeal,benzene\n")
    )
    assert Prior.objects.get(reference="S-1").production.restricted == ["under_appeal", "narrowed"]
