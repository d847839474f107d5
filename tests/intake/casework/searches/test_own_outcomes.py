"""An office whose outcomes have other names than the samples'."""

from types import SimpleNamespace

import pytest
from django.urls import reverse

from directive.actions import change_rules
from directive.engine.outcomes import Meaning, guess_meaning
from directive.in_force import in_force
from foia.refusal import RefusedError
from intake.casework.letters.drafting import occasion_of
from intake.casework.letters.facts.records import ReleasedRecords
from intake.casework.searches.models import FileStatus
from intake.office.imports.closing import guessed
from priors.logs import Outcome
from tests.support.cases import override_case
from tests.support.closing import attach, close_now, closed, confirmed, marina_case, record
from tests.support.time_travel import make_it

OUTCOMES = ["granted", "partly granted", "refused", "not held"]


@pytest.fixture(autouse=True)
def _own_names(office):
    change_rules({"release_status": OUTCOMES, "reusable_release_status": OUTCOMES[:2]}, actor=None)


def found(case, actor, *statuses):
    search = record(case.searches.get(), actor, found=bool(statuses))
    for status in statuses:
        attach(case, actor, f"{status}.pdf", f"{case} {status}".encode(), search, status)
    return case


def test_an_outcome_is_guessed_from_its_words():
    named = {
        Meaning.IN_FULL: ["granted", "Full_Grant", "all disclosed", "released to a third party"],
        Meaning.IN_PART: ["Partial grant/partial denial", "released_with_redactions", "released, exemptions"],
        Meaning.WITHHELD: ["denied", "Refused", "not_released", "exempt in full"],
        Meaning.NO_RECORDS: ["information_not_held", "denied: no responsive records", "nil return"],
        Meaning.OTHER: ["closed", "unknown", "code 7"],
    }
    for meant, outcomes in named.items():
        assert {outcome: guess_meaning(outcome) for outcome in outcomes} == dict.fromkeys(outcomes, meant)
    assert [guess_meaning(one) for one in Meaning] == list(Meaning)


@pytest.mark.parametrize(
    ("statuses", "only"),
    [
        ((FileStatus.WHOLE, FileStatus.WITHHELD), "partly granted"),
        ((FileStatus.WITHHELD,), "refused"),
        ((), "not held"),
    ],
)
def test_only_the_outcome_that_fits_the_files_is_offered(officer, signed_in, statuses, only):
    case = found(confirmed(marina_case(), officer), officer, *statuses)
    field = next(iter(signed_in(officer).get(reverse("closing", args=[case.reference])).context["form"]))
    assert ([value for value, _ in field.field.choices], field.initial) == ([only], only)


def test_a_part_release_cites_its_exemptions_and_hands_them_on(officer):
    case = found(confirmed(marina_case(), officer), officer, FileStatus.REDACTED)
    with pytest.raises(RefusedError, match="cite the exemptions"):
        close_now(case, officer)
    close_now(case, officer, exemptions=["Privacy"])
    closing = closed(marina_case(), officer).closings.get()
    assert (closing.outcome, closing.exemptions) == ("partly granted", ["Privacy"])


def test_a_later_refusal_contests_an_earlier_release(officer, monkeypatch):
    make_it(monkeypatch, "2026-04-01")
    closed(marina_case(), officer)
    make_it(monkeypatch, "2026-04-02")
    refused = override_case(marina_case(), officer).case
    close_now(found(refused, officer, FileStatus.WITHHELD), officer, exemptions=["Privacy"])
    assert "later withheld in full" in marina_case().proposal.contests[0]


def test_a_reused_search_that_found_nothing_is_not_called_a_release(officer):
    change_rules({"reusable_release_status": ["granted", "not held"]}, actor=None)
    close_now(found(confirmed(marina_case(), officer), officer), officer)
    again = closed(marina_case(), officer)
    assert (again.decision.disposition, again.closings.get().outcome) == ("DUPLICATE", "not held")
    assert ReleasedRecords(occasion_of(again)).resent_with_records == []


def test_an_imported_rows_outcome_takes_the_offices_name():
    assert guessed(SimpleNamespace(outcome=Outcome.WITHHELD_IN_FULL), in_force().policy) == "refused"
