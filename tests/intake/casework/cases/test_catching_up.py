from datetime import date

from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st

from directive.actions import add_matters
from directive.engine.days import Window
from directive.engine.holding import Demand
from directive.engine.names import names
from directive.engine.reuse import PriorSearch
from directive.engine.scope import Box, Cells
from directive.in_force import in_force
from intake.casework.cases import chores
from intake.casework.cases.actions import proposing
from intake.casework.cases.catching_up import behind
from intake.casework.cases.models import PriorSnapshot
from priors.changes import _parts_holding, parts_to_watch
from tests.support.cases import RECEIVED, confirm_case, partial_case, proposed_case
from tests.support.closing import closed, marina_case, marina_emails
from tests.support.harbour import POLICY
from tests.support.priors import edit_prior, recall, store_file


def numbers_behind():
    return [case.number for case in behind(in_force(), 100)]


def test_a_closing_rechecks_only_the_cases_that_it_can_touch(office, officer):
    proposed_case()
    proposed_case(marina_emails(matters=(), subjects=("Kestrel",)))
    twin = marina_case()
    closed(marina_case(), officer)
    assert numbers_behind() == [twin.number]
    chores.sweep()
    twin.refresh_from_db()
    assert (twin.proposal.disposition, numbers_behind()) == ("DUPLICATE", [])


def test_a_prior_that_moves_rechecks_where_it_was_and_where_it_is(office):
    cases = [proposed_case(), marina_case()]
    edit_prior("P-001", matters=["sunset-marina"])
    assert sorted(numbers_behind()) == [case.number for case in cases]


def test_a_new_matter_rechecks_no_proposal_and_no_clock(office):
    proposed_case()
    add_matters(["Kestrel Outfitters"], actor=None)
    assert numbers_behind() == []


def test_the_queue_takes_its_usual_queries_after_an_unrelated_closing(office, officer, signed_in):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            client.get("/")
        return len(captured)

    client = signed_in(officer)
    for _ in range(3):
        proposed_case()
    usual = min(queries(), queries())
    closed(marina_case(), officer)
    assert queries() == usual


def test_a_change_made_while_a_case_is_being_worked_out_is_not_missed(office, monkeypatch):
    case, draft = proposed_case(), proposing.draft_proposal

    def overtaken(*arguments):
        seen = draft(*arguments)
        monkeypatch.undo()
        recall("P-001")
        return seen

    monkeypatch.setattr(proposing, "draft_proposal", overtaken)
    proposing.refresh_proposal(case)
    assert case.proposal.disposition == "NO_REUSE_PRIOR"


def test_proposals_share_the_snapshot_of_an_unchanged_prior(office):
    first, _ = proposed_case(), partial_case()
    assert PriorSnapshot.objects.filter(prior__reference="P-001").count() == 1
    recall("P-001")
    assert proposed_case().proposal.touching[0].snapshot["restricted"] == ["recalled"]
    assert first.proposals.get().touching[0].snapshot["restricted"] == []


def test_confirming_hashes_no_file_under_the_lock(office, officer, monkeypatch):
    store_file("P-001")
    case, outside, depths = proposed_case(), len(connection.atomic_blocks), []
    monkeypatch.setattr(
        "intake.casework.cautions.files._checked", lambda *_: depths.append(len(connection.atomic_blocks))
    )
    confirm_case(case, officer)
    assert set(depths) == {outside}


some_names = st.lists(st.sampled_from(["Kestrel 1", "NP250614"]), max_size=2).map(names)
one = st.just(frozenset({"any"}))
cells = st.builds(
    Cells, st.frozensets(st.sampled_from(["pier", "general"])), one, one, one, *[some_names] * 4
)


@given(cells.filter(lambda one: not one.lacks), cells.filter(lambda one: not one.lacks), st.booleans())
def test_a_prior_and_a_request_that_touch_share_a_part(asked, held, complete):
    year = Window(date(2025, 1, 1), date(2025, 12, 31))
    prior = PriorSearch("P", held, year, year.last, "released", RECEIVED, (), complete)
    if Demand([Box(asked, year)], POLICY, RECEIVED).held_by(prior):
        assert parts_to_watch([Box(asked, year)], POLICY) & set(_parts_holding(held))
