"""A directive's clauses as Markdown: a heading with each clause's number and title, then its text."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from directive.engine.policy import CLAUSE_NUMBERS, Policy
from directive.wording import DISPOSITION_NAMES
from foia.locations import asset_dir

_HEADING = re.compile(r"^#{1,6}[ \t]+(?P<citation>\S*\d\.\d+)[.:]?[ \t]*(?P<title>.*)$", re.MULTILINE)


class ClauseText(NamedTuple):
    number: str
    title: str
    text: str


def parse_clauses(markdown: str) -> list[ClauseText]:
    """`number` is the part after the dot: "## AB-4.2 Duplicates" gives "2"."""
    _, *parts = _HEADING.split(markdown.replace("\r\n", "\n"))
    triples = zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    return [
        ClauseText(cited.rpartition(".")[2], title.strip(), text.strip()) for cited, title, text in triples
    ]


def write_clauses(directive: str, clauses: Iterable[ClauseText]) -> str:
    return "\n".join(f"## {directive}.{one.number} {one.title}\n\n{one.text}\n" for one in clauses)


def clauses_of(policy: Policy, markdown: str = "") -> list[ClauseText]:
    """The office's own clauses, with the standard wording for any that the engine cites and they lack."""
    own = {clause.number: clause for clause in parse_clauses(markdown)}
    has_own = bool(own)
    standard = parse_clauses((asset_dir("fixtures") / "standard-clauses.md").read_text("utf-8"))
    for subject, clause in zip(CLAUSE_NUMBERS, standard, strict=True):
        number = policy.cite(subject).rpartition(".")[2]
        if number not in own and (subject in DISPOSITION_NAMES or not has_own):
            own[number] = clause._replace(number=number)
    return sorted(own.values(), key=lambda clause: (len(clause.number), clause.number))
