from dataclasses import replace

import pytest
from django.core.exceptions import PermissionDenied

from directive import actions, wording
from directive.clocks import PRESETS
from directive.engine.policy import Term
from directive.folder import read_office
from directive.in_force import in_force
from directive.models import Office, Revision
from foia.audit.models import Event
from foia.refusal import RefusedError
from intake.casework.cases.finding import case_to_show
from intake.office.setup.exporting import export_office
from priors.actions import add_production
from tests.support.cases import confirm_case, proposed_case, quarry_emails

PERMITS, AIR, WATER = "Permitting Office", "Air Quality Program", "Water Quality Program"
ADMIN_ONLY = {
    "rules": lambda actor: actions.change_rules({"reuse_window_days": 5}, actor=actor),
    "clock": lambda actor: actions.set_clock(PRESETS["uk"], actor=actor),
    "add": lambda actor: actions.add_term("custodians", Term("", "Library"), actor=actor),
    "rename": lambda actor: actions.change_term("custodians", Term(PERMITS, "Licensing"), actor=actor),
    "retire": lambda actor: actions.retire_term("custodians", PERMITS, actor=actor),
    "merge": lambda actor: actions.merge_terms("custodians", [PERMITS, AIR], "Both", actor=actor),
}
REFUSED = {
    "reuse.window_days: must be": lambda: actions.change_rules({"reuse_window_days": 10**6}, actor=None),
    "Nothing was changed": lambda: actions.change_term("topics", term("topics", "enforcement"), actor=None),
    "already a name of Air Quality": lambda: actions.add_term("custodians", Term("", "aqp"), actor=None),
    "already a name of Pine Hollow": lambda: actions.add_matters(["New", "pine  hollow"], actor=None),
    "already a name of Water": lambda: actions.merge_terms("custodians", [PERMITS, AIR], WATER, actor=None),
    "already a name of Email": lambda: actions.add_alias("record_types", "memo", "EMAIL", actor=None),
    "1 to 300 characters": lambda: actions.add_matters([" "], actor=None),
    "at least two": lambda: actions.merge_terms("custodians", [AIR, AIR], "Air", actor=None),
    "not a topic in use": lambda: actions.retire_term("topics", "astrology", actor=None),
    "name no matter": lambda: actions.retire_term("matters", "agency-wide", actor=None),
    "must stay": lambda: actions.merge_terms("matters", ["agency-wide", "sunset-marina"], "All", actor=None),
    "was retired": lambda: actions.restore_term("custodians", AIR, actor=None),
}


def term(axis, key):
    return in_force().policy.terms[axis][key]


def disposition(*custodians):
    return proposed_case(quarry_emails(custodians=custodians)).proposal.disposition


def also_searched(cascadia, custodian):
    entry = cascadia.priors[0].model_copy(update={"id": custodian, "custodians": [custodian]})
    add_production([entry], actor=None)


def test_an_office_is_adopted_once(office, marlowe):
    with pytest.raises(RefusedError, match="already belongs to Cascadia"):
        actions.adopt(marlowe.policy, actor=None)


@pytest.mark.parametrize("name", ADMIN_ONLY)
def test_a_change_is_an_admins_and_is_one_audited_revision(office, supervisor, admin, name):
    first = Revision.objects.get().rules
    with pytest.raises(PermissionDenied):
        ADMIN_ONLY[name](supervisor)
    ADMIN_ONLY[name](admin)
    old, new = Revision.objects.all()
    assert old.rules == first != new.rules
    assert new.author == admin
    assert Event.objects.values_list("action", "subject").last() == ("directive.revised", "revision:2")


def test_a_refusal_says_why_and_writes_nothing(office):
    for message, change in REFUSED.items():
        with pytest.raises(RefusedError, match=message):
            change()
    assert (Revision.objects.count(), Office.objects.get().reuse_window_days) == (1, 1095)


def test_new_matters_get_keys_of_their_own(office, officer):
    keys = actions.add_matters(["Sunset-Marina", "東京", "大阪"], actor=officer)
    assert keys == ["sunset-marina-2", "matter", "matter-2"]


@pytest.mark.parametrize("name", ["rename", "retire", "merge"])
def test_a_past_decision_is_not_altered(office, officer, signed_in, name):
    case = proposed_case()
    decision = confirm_case(case, officer)
    line = case.proposal.line
    ADMIN_ONLY[name](None)
    shown = case_to_show(case.reference)
    assert (shown.decision, shown.proposal.line, shown.proposal.revision_id) == (decision, line, 1)
    assert shown.proposal.revision.policy().label("custodians", PERMITS) == PERMITS
    assert "Already searched" in signed_in(officer).get(case.get_absolute_url()).text


def test_a_renamed_term_keeps_its_priors_and_answers_to_its_old_name(office):
    actions.change_term("custodians", replace(term("custodians", PERMITS), label="Licensing"), actor=None)
    assert term("custodians", PERMITS).aliases == ("permit writers", PERMITS)
    assert disposition(PERMITS) == "DUPLICATE"


def test_a_new_term_with_a_retired_ones_name_inherits_none_of_its_priors(office):
    actions.retire_term("matters", "riverside-quarry", actor=None)
    [key] = actions.add_matters(["Riverside quarry"], actor=None)
    assert proposed_case(quarry_emails(matters=(key,))).proposal.disposition == "DISTINCT"
    with pytest.raises(RefusedError, match="already a name"):
        actions.restore_term("matters", "riverside-quarry", actor=None)


def test_a_merged_term_is_covered_only_where_all_its_parts_were_even_under_one_parts_name(office, cascadia):
    actions.merge_terms("custodians", [PERMITS, AIR], PERMITS, actor=None)
    assert disposition(PERMITS) == disposition("permitting-office") == "NO_REUSE_PRIOR"
    assert term("custodians", PERMITS).label == "Permitting Office (before the merger)"
    also_searched(cascadia, AIR)
    assert disposition("permitting-office") == "DUPLICATE"
    actions.merge_terms("custodians", ["permitting-office", WATER], "All three", actor=None)
    assert disposition("all-three") == "NO_REUSE_PRIOR"
    also_searched(cascadia, WATER)
    assert disposition("all-three") == "DUPLICATE"
    with pytest.raises(RefusedError, match="not merged"):
        actions.restore_term("custodians", AIR, actor=None)


def test_a_merger_takes_over_its_parts_names_and_assumptions(office):
    actions.merge_terms("custodians", [AIR, WATER], "Science", actor=None)
    assert term("custodians", "science").aliases == (AIR, "AQP", WATER, "WQP")
    assert term("topics", "public_complaints").default_custodians == ("Enforcement Division", "science")
    actions.merge_terms("record_types", ["contract", "permit_file"], "Instrument", actor=None)
    actions.merge_terms("record_types", ["memo", "inspection_report"], "Paper", actor=None)
    assert term("record_types", "instrument").default_topics == ("contracts_procurement", "permitting")
    assert term("record_types", "paper").default_topics == ()


def test_a_retired_term_is_no_longer_assumed_and_a_search_without_it_is_not_called_whole(office):
    others = [one.key for one in office.policy.custodians if one.key != AIR]
    actions.retire_term("custodians", AIR, actor=None)
    assert term("topics", "public_complaints").default_custodians == ("Enforcement Division", WATER)
    assert wording.terms(in_force().policy, "custodians", others) == "every current custodian"
    assert wording.terms(in_force().policy, "custodians", [*others, AIR]) == "every custodian"


def test_the_last_term_cannot_be_retired(office):
    *others, last = office.policy.record_types
    for one in others:
        actions.retire_term("record_types", one.key, actor=None)
    with pytest.raises(RefusedError, match="at least one record type"):
        actions.retire_term("record_types", last.key, actor=None)


def test_mergers_and_retirements_survive_an_export(office, tmp_path):
    actions.merge_terms("matters", ["harlow-foundry", "cedar-flats-spill"], "Two sites", actor=None)
    actions.retire_term("topics", "personnel", actor=None)
    export_office(tmp_path, actor=None)
    assert read_office(tmp_path).policy.terms == in_force().policy.terms
