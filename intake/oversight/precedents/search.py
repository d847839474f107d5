"""Find precedents: for some words, or for a case. Neither ever touches a proposal."""

from dataclasses import dataclass

from directive.in_force import in_force
from intake.casework.cases.models import Case
from intake.oversight.precedents.embedding_input import EmbeddingInput
from intake.oversight.precedents.entries import case_embedding, with_decisions
from intake.oversight.precedents.filters import Filters
from intake.oversight.precedents.history import LogRow, imported_rows
from intake.oversight.precedents.models import OUTCOME_NAMES, Source
from intake.oversight.precedents.ranking import Ranking, Thresholds, rank
from priors.models import Prior

MOST_RESULTS = 100
MOST_SIMILAR = 5
LONGEST_QUERY = 2000
_FOR_A_QUERY = Thresholds(cosine=0.35, best=0.83, rest=0.7, share=0.3)
_LOOSE = Thresholds(cosine=0.2, best=0.55, rest=0.55, share=0.1)
# Higher, because any two requests to one office have much in common.
_FOR_A_CASE = Thresholds(cosine=0.6, best=1.3, rest=1.3, share=0.5)


@dataclass(frozen=True)
class Results:
    """The closest first. A case comes with its decisions, and a prior with its production."""

    rows: list[Case | Prior | LogRow]
    # What to highlight.
    terms: frozenset[str]
    # False when there is no embedding model, and only the words were matched.
    by_meaning: bool
    # How many were close, up to MOST_RESULTS.
    total: int


def search(
    text: str, filters: Filters | None = None, *, start: int = 0, count: int = 20, loose: bool = False
) -> Results:
    """`loose` is for a person who has been told that nothing is close, and asks for what comes nearest."""
    ranking = rank(
        EmbeddingInput(text[:LONGEST_QUERY]), filters or Filters(), _LOOSE if loose else _FOR_A_QUERY
    )
    return _load(ranking, start, count)


def similar_cases(case: Case) -> Results:
    """Other cases that asked for much the same, and have been decided."""
    query = case_embedding(case, in_force().policy)
    ranking = rank(query, Filters(Source.REQUEST, tuple(OUTCOME_NAMES)), _FOR_A_CASE, other_than=case.number)
    return _load(ranking, 0, MOST_SIMILAR)


def _load(ranking: Ranking, start: int, count: int) -> Results:
    matches = ranking.matches[:MOST_RESULTS]
    shown = matches[start : start + count]
    cases = with_decisions(Case.objects.all()).in_bulk([one.case_id for one in shown if one.case_id])
    priors = Prior.objects.select_related("production").in_bulk(
        [one.prior_id for one in shown if one.prior_id]
    )
    imported = imported_rows().in_bulk([one.row_id for one in shown if one.row_id])
    rows = (cases.get(one.case_id) or priors.get(one.prior_id) or imported.get(one.row_id) for one in shown)
    return Results([row for row in rows if row], ranking.terms, ranking.by_meaning, len(matches))
