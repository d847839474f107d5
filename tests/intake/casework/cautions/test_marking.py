from dataclasses import replace
from datetime import date, timedelta

import pytest
from django.utils.text import slugify

from directive.actions import add_matters, change_term, retire_term
from directive.engine.scope import Item
from directive.in_force import in_force
from foia import storage
from intake.casework.cases.actions.proposing import adopt_reading
from intake.casework.cautions.alerts import Concern
from intake.casework.cautions.marking import mark_of
from intake.casework.decisions.actions import send_back
from intake.triage.reading.result import Evidence, Lookalike, Reading, ReadItem, Span
from priors.actions import delete_prior
from tests.support.cases import override_case, partial_case, proposed_case, quarry_emails, unread_case
from tests.support.closing import close_now, confirmed, searched
from tests.support.priors import edit_prior, prior, recalled_twin, store_file


@pytest.fixture(autouse=True)
def fresh_and_filed(office):
    """So that sending P-001 again is clear, whenever the tests are run."""
    edit_prior("P-001", produced_on=office.today(), location="Shelf 4")


def alerts(case):
    mark = mark_of(case.proposal, in_force())
    return {alert.concern: " ".join(map(str, alert.evidence)) for alert in mark.alerts}


def test_a_stated_request_with_its_files_at_hand_is_clear(office):
    for case in (proposed_case(), partial_case(), proposed_case(Item(topics=("personnel",)))):
        assert mark_of(case.proposal, office).level == "clear"


@pytest.mark.parametrize(
    ("unsaid", "evidence"),
    [
        ({"custodians": ()}, "no custodian, so Permitting Office was assumed. If it means more"),
        ({"record_types": ()}, "no record type. If it means only what was searched before"),
        ({"window_from": None}, "no start date. If it means only what was searched before"),
        ({"topics": (), "record_types": ("permit_file",)}, "no topic, so Permitting was assumed."),
    ],
)
def test_an_assumed_value_that_decides_the_answer(unsaid, evidence):
    found = alerts(proposed_case(quarry_emails(**unsaid)))
    assert list(found) == [Concern.ASSUMED]
    assert evidence in found[Concern.ASSUMED]


@pytest.mark.parametrize("unsaid", [{"custodians": ()}, {"record_types": ()}, {"window_to": None}])
def test_an_assumed_value_that_does_not_decide_it_is_no_caution(unsaid):
    assert not alerts(proposed_case(quarry_emails(**{"window_to": date(2025, 12, 31)} | unsaid)))


def test_an_assumed_look_back_that_happens_to_be_covered():
    edit_prior("P-001", window_from=date(2021, 1, 1))
    case = proposed_case(quarry_emails(window_from=None, window_to=None), received_on=date(2024, 6, 1))
    assert "no start date, so 1 Jun 2021 was assumed" in alerts(case)[Concern.ASSUMED]


def test_a_re_release_on_an_assumed_matter():
    edit_prior("P-001", matters=["agency-wide"])
    assert (
        "“Department-wide” was assumed" in alerts(proposed_case(quarry_emails(matters=())))[Concern.ASSUMED]
    )


def read_as(reading, other=None):
    case = unread_case()
    adopt_reading(case, reading, other=other, actor=None)
    return case


def test_a_lookalike_matter_unless_it_is_asked_for_too():
    alike = (Lookalike("riverside-quarry", "sunset-marina"),)
    one, both = quarry_emails(), quarry_emails(matters=("riverside-quarry", "sunset-marina"))
    assert alerts(read_as(Reading("offline", (ReadItem(one),), lookalikes=alike))) == {
        Concern.LOOKALIKE: "It was read as “Riverside Aggregate quarry”. "
        "Check that it does not mean “Sunset Marina”."
    }
    assert Concern.LOOKALIKE not in alerts(read_as(Reading("offline", (ReadItem(both),), lookalikes=alike)))


@pytest.mark.parametrize(
    ("read", "other", "is_alike"),
    [
        ("Alder National Park", "Kestrel Bay National Park", False),
        ("North Ashby Landfill", "South Ashby Landfill", True),
        ("Ashby Quarry", "Ashby Mall", True),
    ],
)
def test_names_that_share_only_their_kind_are_not_alike(admin, read, other, is_alike):
    add_matters([read, other], actor=admin)
    ours, theirs = map(slugify, (read, other))
    reading = Reading(
        "offline", (ReadItem(quarry_emails(matters=(ours,))),), lookalikes=(Lookalike(ours, theirs),)
    )
    assert (Concern.LOOKALIKE in alerts(read_as(reading))) == is_alike


@pytest.mark.parametrize(("how", "concerns"), [("name", []), ("meaning", [Concern.GUESSED_MATTER])])
def test_records_are_not_sent_on_a_guessed_matter_without_a_caution(how, concerns):
    evidence = Evidence("matters", "riverside-quarry", Span(0, 0), how)
    assert list(alerts(read_as(Reading("offline", (ReadItem(quarry_emails(), (evidence,)),))))) == concerns


def test_a_plain_repeat_of_a_numbered_report_is_clear(officer):
    report = Item(record_types=("inspection_report",), documents=("NP25061402",))
    close_now(searched(confirmed(proposed_case(report), officer), officer), officer)
    again = proposed_case(report)
    assert (again.proposal.disposition, alerts(again)) == ("DUPLICATE", {})


def test_readers_that_disagree():
    model = Reading("model", (ReadItem(quarry_emails()),))
    offline = Reading("offline", (ReadItem(quarry_emails(record_types=("email", "memo"))),))
    assert alerts(read_as(model, offline)) == {
        Concern.READERS_DISAGREE: "Only the offline reader finds the record type “Memo”."
    }
    assert not alerts(read_as(model, replace(model, reader="offline")))


def test_a_correction_keeps_what_only_the_other_reader_found_until_it_is_taken_in(officer):
    with_memos = quarry_emails(record_types=("email", "memo"))
    case = read_as(
        Reading("model", (ReadItem(quarry_emails()),)), Reading("offline", (ReadItem(with_memos),))
    )
    with_permits = quarry_emails(record_types=("email", "permit_file"))
    adopt_reading(case, Reading("form", (ReadItem(with_permits),)), actor=officer)
    assert alerts(case)[Concern.READERS_DISAGREE] == "Only the offline reader finds the record type “Memo”."
    adopt_reading(case, Reading("form", (ReadItem(with_memos),)), actor=officer)
    assert Concern.READERS_DISAGREE not in alerts(case)


@pytest.mark.parametrize(("days_left", "words"), [(31, ""), (30, "up to"), (0, "up to"), (-1, "aged out")])
def test_a_prior_about_to_age_out(office, days_left, words):
    age = timedelta(days=office.policy.reuse.window_days - days_left)
    edit_prior("P-001", produced_on=office.today() - age)
    evidence = alerts(proposed_case(received_on=office.today() - timedelta(days=5))).get(Concern.AGEING, "")
    assert words in evidence
    assert bool(evidence) == bool(words)


def test_a_similar_override_until_it_is_sent_back(officer, supervisor):
    decision = override_case(partial_case(), officer, reason="The archive was missed.")
    case = proposed_case()
    assert alerts(case) == {
        Concern.OVERRIDDEN_BEFORE: f"{decision.case} asked for some of the same records. "
        "“Partly searched” was overridden to “New search”: The archive was missed."
    }
    assert not alerts(proposed_case(quarry_emails(topics=("personnel",))))
    send_back(decision, "It was not.", actor=supervisor)
    assert not alerts(case)


def test_an_old_override_is_found_through_the_prior_that_it_shares(officer, monkeypatch):
    monkeypatch.setattr("intake.casework.cautions.similar.LATEST_OVERRIDES", 1)
    override_case(partial_case(), officer)
    override_case(proposed_case(quarry_emails(topics=("personnel",))), officer, "NO_REUSE_PRIOR")
    assert list(alerts(proposed_case())) == [Concern.OVERRIDDEN_BEFORE]


def test_a_contested_proposal_is_never_clear():
    recalled_twin("P-001", "P-900")
    assert list(alerts(proposed_case())) == [Concern.CONTESTED]


def test_a_prior_needs_stored_files_or_a_location():
    edit_prior("P-001", location="")
    case = proposed_case()
    assert alerts(case) == {Concern.NO_FILES: "P-001 has no stored files and no recorded location."}
    store_file("P-001")
    assert not alerts(case)


def test_a_file_that_is_damaged_or_gone_blocks(office):
    path, case = storage.path_of(store_file("P-001", b"%PDF whole").checksum), proposed_case()
    assert not alerts(case)
    path.write_bytes(b"%PDF wh0le")
    assert alerts(case) == {Concern.FILE_DAMAGED: "P-001 holds “records.pdf”, which fails its checksum."}
    path.unlink()
    assert alerts(case) == {Concern.FILE_DAMAGED: "P-001 holds “records.pdf”, which is gone."}
    assert mark_of(case.proposal, office).level == "blocker"


def test_a_prior_that_has_changed_or_gone_blocks():
    case = proposed_case()
    edit_prior("P-001", pages=7)
    assert alerts(case) == {Concern.PRIOR_CHANGED: "P-001 has been edited since this was proposed."}
    delete_prior(prior("P-001"), actor=None)
    assert alerts(case) == {Concern.PRIOR_CHANGED: "P-001 has been deleted since this was proposed."}


def test_retiring_a_custodian_does_not_quietly_end_an_open_search(admin, officer, signed_in):
    assumed = {"topics": ("permitting",), "custodians": ()}
    topic = in_force().policy.terms["topics"]["permitting"]
    both = ("Enforcement Division", "Permitting Office")
    change_term("topics", replace(topic, default_custodians=both), actor=admin)
    case = proposed_case(quarry_emails(**assumed))
    assert case.proposal.disposition == "PARTIAL"
    retire_term("custodians", "Enforcement Division", actor=admin)
    page = signed_in(officer).get(case.get_absolute_url())
    case.refresh_from_db()
    assert case.proposal.disposition == "DUPLICATE"
    assert "Enforcement Division" in alerts(case)[Concern.RETIRED]
    assert "Enforcement Division (retired)" in page.text
    assert Concern.RETIRED not in alerts(proposed_case(quarry_emails(**assumed)))


def test_the_banner_names_a_few_of_many_overlaps(officer, signed_in):
    for number in range(5):
        recalled_twin("P-001", f"P-90{number}")
    page = signed_in(officer).get(proposed_case().get_absolute_url()).text
    assert "P-901, which was recalled. There are 5 such overlaps in all." in page
