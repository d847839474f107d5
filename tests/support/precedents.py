"""The model-labelled corpus of cases, and how well the queries written for it are answered."""

import json
from dataclasses import dataclass
from pathlib import Path

from directive.engine.reconcile import Disposition
from directive.engine.scope import Item
from intake.casework.cases.actions.proposing import adopt_reading
from intake.casework.cases.models import Case
from intake.casework.decisions import actions as decisions
from intake.office.demo.playing import play
from intake.office.demo.sample import WRITTEN_FOR, sample_office, script
from intake.office.setup.loading import load_office
from intake.oversight.precedents import chores
from intake.oversight.precedents.search import search
from intake.triage.reading.result import Reading, ReadItem
from priors.models import Prior
from tests.support.cases import RECEIVED, read, unread_case

FOLDER = Path(__file__).parents[1] / "intake" / "oversight" / "precedents"


def lines_of(name):
    return [json.loads(line) for line in (FOLDER / name).read_text().splitlines()]


def index_everything():
    while chores.step():
        pass


def load_corpus(officer):
    """Each case is read by the offline reader, and decided if the corpus gives a reason."""
    cases = {}
    for line in lines_of("corpus.jsonl"):
        case = cases[line["id"]] = read(unread_case(line["text"]))
        if line.get("decision") == "ask":
            decisions.ask_requester(case, line["reason"], RECEIVED, actor=officer)
        elif line.get("decision") == "refer":
            decisions.refer(case, "Another body", line["reason"], actor=officer)
        elif line.get("decision") == "override":
            override(case, line["reason"], officer)
    index_everything()
    return cases


def load_demo():
    """Its cases by the names of their scenes, and its priors by reference."""
    scenes = script(WRITTEN_FOR, "casework")
    load_office(sample_office(WRITTEN_FOR))
    play(scenes)
    index_everything()
    arrivals = sorted((scene for scene in scenes if scene.text), key=lambda scene: -scene.days_ago)
    cases = zip((scene.case for scene in arrivals), Case.objects.order_by("number"), strict=True)
    return dict(cases) | {prior.reference: prior for prior in Prior.objects.all()}


def override(case, reason, officer):
    if not case.proposal.disposition:
        adopt_reading(case, Reading("form", (ReadItem(Item()),)), actor=officer)
    is_new = case.proposal.disposition == Disposition.DISTINCT
    other = Disposition.NO_REUSE_PRIOR if is_new else Disposition.DISTINCT
    return decisions.override(case, case.proposal.pk, other, [], reason, actor=officer)


@dataclass
class Marks:
    paraphrases: int
    missed: list[str]
    unrelated: int
    answered: list[str]

    def __str__(self):
        found, quiet = self.paraphrases - len(self.missed), self.unrelated - len(self.answered)
        return (
            f"{found}/{self.paraphrases} in the first five; {quiet}/{self.unrelated} unrelated find nothing"
        )


def mark_queries(cases, name="queries.jsonl", **options):
    results = [(line, search(line["query"], count=5, **options).rows) for line in lines_of(name)]
    related = [(line["query"], cases[line["finds"]] in rows) for line, rows in results if line["finds"]]
    unrelated = [(line["query"], rows) for line, rows in results if not line["finds"]]
    return Marks(
        len(related),
        [query for query, is_found in related if not is_found],
        len(unrelated),
        [query for query, rows in unrelated if rows],
    )
