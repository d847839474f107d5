"""A directive's clauses as Markdown: a heading with each clause's number and title, then its text."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from directive.engine.policy import CLAUSE_NUMBERS, Policy
from directive.wording import DISPOSITION_NAMES
from foia.locations import asset_dir

CLAUSE_NUMBER = r"\w+(?:[.-]\w+)*"


class ClauseText(NamedTuple):
    number: str
    title: str
    text: str


def parse_clauses(markdown: str, directive: str) -> list[ClauseText]:
    """`number` follows the directive's name, or else the last dot: "## 4.2 Duplicates" gives "2"."""
    citation = rf"(?:{re.escape(directive)}\.({CLAUSE_NUMBER})|\S*\d\.(\d+))"
    _, *parts = re.split(rf"(?m)^#{{1,6}}[^\S\n]+{citation}[.:]?(.*)$", re.sub(r"\r+\n?", "\n", markdown))
    return [
        ClauseText(named or bare, title.strip(), re.sub(r"(?m)^\\(\\*#)", r"\1", text).strip())
        for named, bare, title, text in zip(*(parts[start::4] for start in range(4)), strict=True)
    ]


def write_clauses(directive: str, clauses: Iterable[ClauseText]) -> str:
    def escaped(text: str) -> str:
        return re.sub(r"(?m)^(\\*#)", r"\\\1", text.replace("\r\n", "\n"))

    return "\n".join(f"## {directive}.{one.number} {one.title}\n\n{escaped(one.text)}\n" for one in clauses)


def in_order(clauses: Iterable[ClauseText]) -> list[ClauseText]:
    return sorted(clauses, key=lambda clause: re.sub(r"\d+", lambda run: run[0].zfill(20), clause.number))


def clauses_of(policy: Policy, markdown: str = "") -> list[ClauseText]:
    """The office's own clauses, with the standard wording for any that the engine cites and they lack."""
    own = {clause.number: clause for clause in parse_clauses(markdown, policy.directive)}
    has_own = bool(own)
    standard = parse_clauses((asset_dir("fixtures") / "standard-clauses.md").read_text("utf-8"), "1")
    for subject, clause in zip(CLAUSE_NUMBERS, standard, strict=True):
        number = policy.cite(subject).removeprefix(f"{policy.directive}.")
        if number not in own and (subject in DISPOSITION_NAMES or not has_own):
            own[number] = clause._replace(number=number)
    return in_order(own.values())
