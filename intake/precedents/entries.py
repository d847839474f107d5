"""What is indexed of a case and of a prior."""

from collections.abc import Iterator, Mapping, Sequence

from django.db.models import Prefetch, QuerySet

from directive.engine.policy import Policy
from directive.engine.scope import AXES, Axis
from intake.cases.models import Case, Decision
from intake.precedents.models import Entry, Source
from intake.precedents.roots import roots_in
from priors.models import Prior

MOST_CHARACTERS = 50_000
_GIST_CHARACTERS = 1000
# An axis with more values than this is a sweep, and says nothing about the subject.
_MOST_TERMS = 5


def with_decisions(cases: QuerySet[Case]) -> QuerySet[Case]:
    decisions = Decision.objects.select_related("author", "verdict", "superseded_by")
    return cases.prefetch_related(Prefetch("decisions", decisions), "decisions__bases__prior")


def case_entries(case: Case, policy: Policy) -> Iterator[Entry]:
    """One for the request, and one for each decision that gives a reason."""
    decisions = list(case.decisions.all())
    yield request_entry(case, policy, decisions)
    for decision in decisions:
        verdict = getattr(decision, "verdict", None)
        if reason := " ".join(filter(None, [decision.reason, verdict and verdict.comment])):
            words = roots_in(reason[:MOST_CHARACTERS], str(decision), case.reference, case.subject)
            yield _entry(Source.REASON, reason, words, case=case, outcome=_outcome(decision))


def request_entry(case: Case, policy: Policy, decisions: Sequence[Decision] = ()) -> Entry:
    reading = case.proposal.reading.reading if case.proposal else None
    # Greetings, signatures and statutes would make every request resemble every other.
    ask = " ".join(span.of(case.text) for span in reading.passages) if reading else ""
    items = [item.stated for item in reading.items] if reading else []
    labels = _labels({axis: [key for item in items for key in item.stated(axis)] for axis in AXES}, policy)
    gist = (ask or case.text).strip() or f"{case.subject}. {labels}"
    words = roots_in(
        case.subject,
        labels,
        gist[:MOST_CHARACTERS],
        case.text[:MOST_CHARACTERS],
        case.reference,
        case.external_reference,
        *map(str, decisions),
        *(prior.reference for decision in decisions for prior in decision.reused),
    )
    return _entry(
        Source.REQUEST, gist, words, case=case, outcome=_outcome(decisions[-1]) if decisions else ""
    )


def prior_entry(prior: Prior, policy: Policy) -> Entry:
    production, subject = prior.production, prior.subject[:MOST_CHARACTERS]
    labels = _labels({axis: getattr(prior, axis) for axis in AXES}, policy)
    words = roots_in(subject, labels, prior.reference, production.status, production.narrowed_to)
    return Entry(
        source=Source.PRIOR,
        prior=prior,
        day=production.produced_on,
        words=" ".join(words),
        gist=(subject or labels)[:_GIST_CHARACTERS],
    )


def _entry(source: Source, gist: str, words: list[str], *, case: Case, outcome: str) -> Entry:
    return Entry(
        source=source,
        case=case,
        day=case.received_on,
        outcome=outcome,
        words=" ".join(words),
        gist=gist[:_GIST_CHARACTERS],
    )


def _outcome(decision: Decision) -> str:
    return decision.disposition or decision.kind


def _labels(keys: Mapping[Axis, Sequence[str]], policy: Policy) -> str:
    narrow = (axis for axis in AXES if len(set(keys[axis])) <= _MOST_TERMS)
    return ", ".join(policy.label(axis, key) for axis in narrow for key in dict.fromkeys(keys[axis]))
