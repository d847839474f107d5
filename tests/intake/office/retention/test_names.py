"""Names that outlive a case: in scopes, in file names and in imported logs."""

import pytest
from django.urls import reverse

from intake.casework.cases.models import Proposal
from intake.casework.identity.actions import record_check
from intake.casework.identity.models import IdentityStatus
from intake.casework.searches.models import CaseFile, ProductionFile, ReleasedFile
from intake.office.imports.models import LogRow
from intake.office.retention.actions import erase, set_period
from intake.oversight.impact.templatetags.impact import impact_on_case
from intake.oversight.precedents import chores as indexing
from intake.oversight.record.replay import replay
from priors.models import Prior, Subject
from tests.support.admin_forms import values_on
from tests.support.cases import RECEIVED, proposed_case, quarry_emails
from tests.support.closing import close_now, closed, confirmed, priors_of, searched
from tests.support.erasure import columns_holding
from tests.support.imports import QUARRY, imported
from tests.support.pages import words


@pytest.fixture(autouse=True)
def _no_period(office, admin, monkeypatch):
    monkeypatch.setenv("FOIA_EMBEDDING_MODEL", "off")
    set_period(0, actor=admin)


def asked(*people, subject="Gull Ferries", **particulars):
    return proposed_case(quarry_emails(matters=(), subjects=(subject,), people=people), **particulars)


def all_replay():
    return all(replay(proposal).is_same for proposal in Proposal.objects.all())


def test_a_person_goes_a_company_stays_and_the_prior_is_narrowed(officer, admin):
    case = closed(asked("Abe Zyxwold", "Bo Reed"), officer)
    bystander = asked("Bo Reed")
    erase([case], actor=admin)
    (prior,) = priors_of(case)
    assert (prior.subjects, prior.people, prior.production.restricted) == (["Gull Ferries"], [], ["narrowed"])
    assert asked().proposal.disposition == "NO_REUSE_PRIOR"
    assert bystander.proposal.touching[0].snapshot["people"][1] == "Bo Reed"
    assert (columns_holding("Zyxwold"), all_replay()) == (set(), True)


def test_every_name_goes_from_a_case_marked_as_for_ones_own_records(officer, admin):
    case = asked(subject="Zyxwold Clinic")
    record_check(case, IdentityStatus.VERIFIED, RECEIVED, "A passport", actor=officer)
    erase([closed(case, officer)], actor=admin)
    assert columns_holding("Zyxwold") == set()


def test_a_name_goes_for_good_with_the_last_case_that_asked_for_it(officer, admin):
    first, second, third = (
        closed(asked(subject="12 Zyxwold Lane", requester_name=name), officer) for name in "ABC"
    )
    erase([second], actor=admin)
    second.refresh_from_db()
    assert (all_replay(), impact_on_case(second)) == (True, None)
    erase([first], actor=admin)
    assert (all_replay(), Subject.objects.count()) == (True, 0)
    erase([third], actor=admin)
    assert (columns_holding("Zyxwold"), all_replay()) == (set(), True)


def test_the_admin_chooses_what_is_kept_and_the_case_says_so(officer, admin, signed_in):
    case, client = closed(asked("Bo Reed"), officer), signed_in(admin)
    address = f"{reverse('erase')}?case={case}"
    page = client.get(address)
    company, person = sorted(page.context["form"].names, key=lambda one: one.seems_personal)
    assert values_on(page)["keep"] == [company.key]
    client.post(address, {"understood": "on", "keep": [company.key, person.key]})
    assert asked("Bo Reed").proposal.disposition == "DUPLICATE"
    assert "but for 1 name that the admin chose to keep" in words(client.get(case.get_absolute_url()))


def test_a_name_in_a_file_name_or_a_location_is_shown_and_renamed(officer, admin, signed_in):
    case = confirmed(asked(requester_name="Zed Quarrington"), officer)
    searched(case, officer, {"response.txt": b"records"}, location="S:\\FOIA\\Quarrington")
    close_now(case, officer, "released_in_full")
    for model in (CaseFile, ProductionFile, ReleasedFile):
        model.objects.update(name="ZQuarrington response.txt")
    asked()
    client, address = signed_in(admin), f"{reverse('erase')}?case={case}"
    page = client.get(address)
    file, location = page.context["form"].leftovers
    assert (file.proposed, location.proposed) == ("response.txt", f"S:\\FOIA\\{case}")
    client.post(address, values_on(page) | {"understood": "on", file.key: "Ferry emails.txt"})
    assert (ProductionFile.objects.get().name, columns_holding("Quarrington")) == ("Ferry emails.txt", set())


def test_a_person_is_erased_from_imported_rows_and_does_not_come_back(admin, signed_in):
    log = (
        "ID,Received,Requester,Description,Disposition,Closed\n"
        "L-1,2025-01-10,Ann Zyxwold,Photographs of the Zyxwold Dairy,Withdrawn,2025-01-12\n"
        f"L-2,2025-01-10,Ann Zyxwold,{QUARRY} that mention Zyxwold,Full grant,2025-02-03\n"
        "L-3,2025-01-10,Ann Zyxwold,Maps,Assigned,\n"
        "L-4,2025-01-10,Bo Reed,Maps,Withdrawn,2025-01-12\n"
    )
    for _ in range(2):
        imported(log)
    proposed_case(quarry_emails(window_from=None))
    while indexing.step():
        pass
    client, address = signed_in(admin), f"{reverse('erase_imported')}?q=zyxwold"
    sent = {"row": [row.pk for row in client.get(address).context["page"].rows][:3], "understood": "on"}
    assert "Erased 3 rows" in client.post(address, sent, follow=True).text
    assert "not been erased yet" in client.post(address, sent).text
    imported(log, open_as_requests=True)
    assert (columns_holding("Zyxwold"), all_replay()) == (set(), True)
    assert [row.requester for row in LogRow.objects.history()] == ["Bo Reed"]
    assert Prior.objects.get(reference="L-2").matters == ["riverside-quarry"]
