"""The vocabularies that a new office starts from, in fixtures/starters."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from directive.engine.policy import Policy, ReuseRule, Term
from directive.policy_json import parse_policy
from directive.text_files import read_json
from foia.locations import asset_dir

KINDS = {"agency": "A national or state agency", "city": "A city, county or council"}


@cache
def starter(kind: str) -> Policy:
    path = asset_dir("fixtures") / "starters" / f"{kind}.json"
    return parse_policy(read_json(path), str(path))


def rules_of(policy: Policy) -> dict[str, Any]:
    """The rules that an admin chooses, by the names of Office's fields."""
    return {
        "name": policy.office,
        "time_zone": policy.time_zone,
        "date_order": policy.date_order,
        "fiscal_year_starts": policy.fiscal_year_starts,
        "directive": policy.directive,
        "reuse_window_days": policy.reuse.window_days,
        "reusable_release_status": list(policy.reuse.reusable_release_status),
        "default_lookback_years": policy.default_lookback_years,
        "records_begin": policy.records_begin,
    }


def tailored(
    base: Policy, rules: Mapping[str, Any], names: Mapping[str, str], added: Sequence[str]
) -> Policy:
    """`names` has the office's own name for each of the starter's custodians that it keeps."""
    own = {name.casefold() for name in (*names.values(), *added)}
    kept = [
        replace(
            term,
            key=names[term.key],
            label=names[term.key],
            aliases=tuple(alias for alias in (term.label, *term.aliases) if alias.casefold() not in own),
        )
        for term in base.custodians
        if term.key in names
    ]

    def assuming(topic: Term) -> Term:
        """With one of its usual holders gone nobody knows who has those records, so everyone is asked."""
        usual = topic.default_custodians
        held = tuple(names[key] for key in usual) if all(key in names for key in usual) else ()
        return replace(topic, default_custodians=held)

    return replace(
        base,
        office=rules["name"],
        time_zone=rules["time_zone"],
        date_order=rules["date_order"],
        fiscal_year_starts=rules["fiscal_year_starts"],
        directive=rules["directive"],
        reuse=ReuseRule(rules["reuse_window_days"], tuple(rules["reusable_release_status"])),
        default_lookback_years=rules["default_lookback_years"],
        records_begin=rules["records_begin"],
        topics=tuple(map(assuming, base.topics)),
        custodians=(*kept, *(Term(name, name) for name in added)),
    )
