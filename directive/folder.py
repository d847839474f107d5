"""Read an office folder: policy.json, priors.json and, if it is there, policy.md."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from directive.clause_text import parse_clauses
from directive.clock_setting import parse_clock
from directive.clocks import Regime
from directive.engine.policy import Policy
from directive.policy_json import MAX_LABEL_LENGTH, parse_policy
from directive.priors_json import PriorEntry, parse_priors
from directive.text_files import read_json, read_text, storable
from directive.validation import InputError


@dataclass(frozen=True)
class OfficeFolder:
    path: Path
    policy: Policy
    priors: list[PriorEntry]
    clause_text: str
    clock: Regime | None


def read_office(path: Path) -> OfficeFolder:
    if not path.is_dir():
        raise InputError(f"{path}: no such folder")
    rules, place = read_json(path / "policy.json"), str(path / "policy.json")
    policy = parse_policy(rules, place)
    priors = parse_priors(read_json(path / "priors.json"), policy, str(path / "priors.json"))
    clause_text = _read_clauses(path / "policy.md", policy) if (path / "policy.md").is_file() else ""
    return OfficeFolder(path, policy, priors, clause_text, parse_clock(rules.get("clock"), policy, place))


def _read_clauses(path: Path, policy: Policy) -> str:
    text: str = storable(read_text(path))
    clauses = parse_clauses(text, policy.directive)
    for number, count in Counter(clause.number for clause in clauses).items():
        if count > 1 or len(number) > 20:
            raise InputError(f"{path}: clause {number}: each needs its own number, of up to 20 characters")
    for clause in clauses:
        if len(clause.title) > MAX_LABEL_LENGTH:
            raise InputError(
                f"{path}: clause {clause.number}: its title is over {MAX_LABEL_LENGTH} characters"
            )
    return text
