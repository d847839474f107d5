import json
from dataclasses import replace
from datetime import date

import pytest

from directive.engine.policy import OtherBody, Term
from intake.triage.reading.model.client import call_model
from intake.triage.reading.model.prompt import MAX_EXAMPLES, build_prompt, relevant_examples
from intake.triage.reading.model.reply import Reply, ReplyItem
from intake.triage.reading.model.settings import read_settings
from tests.support.scripted_reader import ScriptedReader

RECEIVED = date(2026, 3, 4)
TEXT = "Send the bean counters' notes on asbestos at Site 99999."


def prompt_for(policy, names=None, examples=()):
    offline = ScriptedReader(names or {}).read(TEXT, RECEIVED, policy)
    return build_prompt(TEXT, RECEIVED, policy, offline, examples)


def characters_sent(prompt, stub):
    call_model(prompt, read_settings(stub.environment), "")
    return len(json.dumps(stub.requests[-1].body, ensure_ascii=False, separators=(",", ":"))) - len(TEXT)


def many(noun, count, padding=""):
    return tuple(Term(f"{noun}-{n}{padding}", f"{noun} {n}", 'A "long" story. ' * 40) for n in range(count))


@pytest.mark.parametrize("office", ["cascadia", "marlowe"])
def test_an_ordinary_office_is_shown_whole_and_its_log_is_not(request, stub, office):
    office = request.getfixturevalue(office)
    prompt = prompt_for(office.policy)
    assert characters_sent(prompt, stub) <= 8000
    for term in (*office.policy.topics, *office.policy.custodians, *office.policy.record_types):
        assert f"- {term.key}" in prompt.system
    assert not any(prior.id in str(stub.requests[0].body) for prior in office.priors)


def test_a_vast_office_is_cut_to_the_terms_that_matter(cascadia, stub):
    policy = replace(
        cascadia.policy,
        matters=many("site", 100_000),
        topics=(*many("topic", 300), Term("fibres", "Fibres", "Asbestos and the like.")),
        custodians=many("office", 300, "x" * 90),
        record_types=many("type", 300),
        other_bodies=tuple(OtherBody(f"Body {n}", "Things. " * 99) for n in range(300)),
    )
    prompt = prompt_for(policy, {"Site 99999": ("matters", "site-99999")})
    assert characters_sent(prompt, stub) <= 8000
    assert "- site-99999: site 99999" in prompt.system
    assert "- fibres" in prompt.system


def test_a_name_longer_than_the_whole_allowance_does_not_burst_it(cascadia, stub):
    policy = replace(cascadia.policy, other_bodies=(OtherBody("B" * 9000),))
    assert characters_sent(prompt_for(policy), stub) <= 8000


def test_the_schema_keeps_to_what_every_server_takes(cascadia):
    schema = prompt_for(replace(cascadia.policy, other_bodies=(OtherBody('The "Annex"'),))).schema

    def check(node):
        assert node.keys() <= {
            "type",
            "properties",
            "required",
            "additionalProperties",
            "items",
            "enum",
            "$ref",
        }
        assert node.get("type", "object") in ("object", "array", "string", "boolean")
        assert all(option.isidentifier() for option in node.get("enum", ()))
        if "properties" in node:
            assert (node["required"], node["additionalProperties"]) == (list(node["properties"]), False)
        for inner in filter(None, (*node.get("properties", {}).values(), node.get("items"))):
            check(inner)

    check({name: part for name, part in schema.items() if name != "$defs"})
    check(schema["$defs"]["term"])
    assert schema["properties"].keys() == Reply.model_fields.keys()
    assert schema["properties"]["items"]["items"]["properties"].keys() == ReplyItem.model_fields.keys()


def test_an_ordinary_offices_prompt_does_not_depend_on_the_offline_reading(cascadia):
    names = {"asbestos": ("topics", "permitting"), "Site 99999": ("matters", "sunset-marina")}
    assert prompt_for(cascadia.policy, names).key("m") == prompt_for(cascadia.policy).key("m")


def test_a_change_of_vocabulary_changes_the_cache_key(cascadia):
    grown = replace(cascadia.policy, topics=(*cascadia.policy.topics, Term("noise", "Noise")))
    assert prompt_for(cascadia.policy).key("m") == prompt_for(replace(cascadia.policy)).key("m")
    assert prompt_for(cascadia.policy).key("m") != prompt_for(grown).key("m")


def test_only_short_examples_that_share_the_requests_words_are_sent(cascadia):
    useful = ("bean counter", "custodians", "Contracts and Procurement")
    examples = [
        useful,
        useful,
        ("notes about Jo Doe's divorce", "record_types", "memo"),
        ("notes " * 20, "record_types", "memo"),
        ("asbestos", "topics", "no-longer-a-topic"),
        ("Site 99999", "matters", "sunset-marina"),
    ]
    chosen = relevant_examples(examples, TEXT, cascadia.policy)
    assert chosen == [useful]
    assert (
        '"bean counter" is Contracts and Procurement' in prompt_for(cascadia.policy, examples=chosen).system
    )


def test_examples_are_few(cascadia):
    examples = [("asbestos", "topics", term.key) for term in cascadia.policy.topics]
    assert len(relevant_examples(examples, TEXT, cascadia.policy)) == MAX_EXAMPLES
