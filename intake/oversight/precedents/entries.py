"""What is indexed of a case and of a prior."""

from collections.abc import Iterator, Mapping, Sequence

from django.db.models import Prefetch, QuerySet

from directive.engine.policy import Policy, Term
from directive.engine.scope import AXES, Axis
from intake.casework.cases.models import Case, Decision
from intake.casework.searches.models import Closing
from intake.oversight.precedents.gist import Gist
from intake.oversight.precedents.models import Entry, Source
from intake.oversight.precedents.roots import roots_in, telling_words
from priors.models import Prior

MOST_CHARACTERS = 50_000
_GIST_CHARACTERS = 1000
# An axis with more values than this is a sweep, and says nothing about the subject.
_MOST_TERMS = 5
_WORDING_LENGTH = 60

_Terms = Mapping[Axis, Sequence[Term]]


def with_decisions(cases: QuerySet[Case]) -> QuerySet[Case]:
    decisions = Decision.objects.select_related("author", "verdict", "superseded_by")
    closings = Closing.objects.standing().select_related("repeats")
    return cases.prefetch_related(
        Prefetch("decisions", decisions), "decisions__bases__prior", Prefetch("closings", closings)
    )


def case_entries(case: Case, policy: Policy) -> Iterator[Entry]:
    """One for the request, and one for each decision or closing that gives a reason."""
    decisions, gist = list(case.decisions.all()), request_gist(case, policy)

    def entry(source: Source, decision: Decision | None, gist: Gist, *texts: str) -> Entry:
        outcome = (decision.disposition or decision.kind) if decision else ""
        content = _content(gist, *texts, case.subject, case.reference)
        return Entry(source=source, case=case, day=case.received_on, outcome=outcome, **content)

    latest = decisions[-1] if decisions else None
    yield entry(
        Source.REQUEST,
        latest,
        gist,
        _labels(_stated(case, policy)),
        case.requester_org,
        case.text,
        case.external_reference,
        *map(str, [*decisions, *case.closings.all()]),
        *(prior.reference for decision in decisions for prior in decision.reused),
    )
    for decision in decisions:
        verdict = getattr(decision, "verdict", None)
        if reason := " ".join(filter(None, [decision.reason, verdict and verdict.comment])):
            yield entry(Source.REASON, decision, _gist(reason, {}, policy), reason, str(decision))
    for closing in case.closings.all():
        if reason := ". ".join(filter(None, [*closing.exemptions, closing.note])):
            yield entry(Source.REASON, latest, _gist(reason, {}, policy), reason, str(closing))


def request_gist(case: Case, policy: Policy) -> Gist:
    passages = case.proposal.reading.reading.passages if case.proposal else ()
    # Greetings, signatures and statutes would make every request resemble every other.
    ask = (" ".join(span.of(case.text) for span in passages) or case.text).strip()
    terms = _stated(case, policy)
    return _gist(ask or f"{case.subject}. {_labels(terms)}", terms, policy)


def prior_entry(prior: Prior, policy: Policy) -> Entry:
    production, terms = prior.production, _terms({axis: getattr(prior, axis) for axis in AXES}, policy)
    gist = _gist(prior.subject or _labels(terms), terms, policy)
    texts = _labels(terms), prior.subject, production.narrowed_to, production.status, prior.reference
    return Entry(source=Source.PRIOR, prior=prior, day=production.produced_on, **_content(gist, *texts))


def _content(gist: Gist, *texts: str) -> dict[str, object]:
    texts = tuple(text[:MOST_CHARACTERS] for text in texts)
    wording = [word for word in telling_words(gist.text, gist.setting, *texts) if word.isalpha()]
    return {
        "gist": gist,
        "words": " ".join(roots_in(gist.text, *texts)),
        "wording": " ".join(wording[:_WORDING_LENGTH]),
    }


def _gist(text: str, terms: _Terms, policy: Policy) -> Gist:
    text = text[:_GIST_CHARACTERS]
    matters = [matter for matter in terms.get("matters", ()) if matter.key != policy.default_matter]
    names = set(telling_words(*(name for matter in matters for name in (matter.label, *matter.aliases))))
    own_words = [word for word in telling_words(text) if word.isalpha() and word not in names]
    return Gist(text, " ".join(own_words), _described(matters), _described(terms.get("topics", ())))


def _stated(case: Case, policy: Policy) -> _Terms:
    items = [item.stated for item in case.proposal.reading.reading.items] if case.proposal else []
    return _terms(
        {axis: sorted({key for item in items for key in item.stated(axis)}) for axis in AXES}, policy
    )


def _terms(keys: Mapping[Axis, Sequence[str]], policy: Policy) -> _Terms:
    narrow = (axis for axis in AXES if len(keys[axis]) <= _MOST_TERMS)
    return {axis: [policy.terms[axis].get(key) or Term(key, key) for key in keys[axis]] for axis in narrow}


def _labels(terms: _Terms) -> str:
    return ", ".join(term.label for on_axis in terms.values() for term in on_axis)


def _described(terms: Sequence[Term]) -> str:
    return " ".join(term.description for term in terms).strip()
