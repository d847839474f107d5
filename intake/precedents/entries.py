"""What is indexed of a case and of a prior."""

from collections.abc import Iterator, Mapping, Sequence

from django.db.models import Prefetch, QuerySet

from directive.engine.policy import Policy, Term
from directive.engine.scope import AXES, Axis
from intake.cases.models import Case, Decision
from intake.precedents.gist import Gist
from intake.precedents.models import Entry, Source
from intake.precedents.roots import roots_in, telling_words
from intake.searches.models import Closing
from priors.models import Prior

MOST_CHARACTERS = 50_000
_GIST_CHARACTERS = 1000
# An axis with more values than this is a sweep, and says nothing about the subject.
_MOST_TERMS = 5


def with_decisions(cases: QuerySet[Case]) -> QuerySet[Case]:
    decisions = Decision.objects.select_related("author", "verdict", "superseded_by")
    closings = Closing.objects.standing().select_related("repeats")
    return cases.prefetch_related(
        Prefetch("decisions", decisions), "decisions__bases__prior", Prefetch("closings", closings)
    )


def case_entries(case: Case, policy: Policy) -> Iterator[Entry]:
    """One for the request, and one for each decision or closing that gives a reason."""
    decisions, gist = list(case.decisions.all()), request_gist(case, policy)
    words = roots_in(
        case.subject,
        gist.text,
        case.text[:MOST_CHARACTERS],
        _labels(_stated(case), policy),
        case.reference,
        case.external_reference,
        *map(str, [*decisions, *case.closings.all()]),
        *(prior.reference for decision in decisions for prior in decision.reused),
    )
    latest = decisions[-1] if decisions else None
    yield _entry(case, Source.REQUEST, latest, words, gist)
    for decision in decisions:
        verdict = getattr(decision, "verdict", None)
        if reason := " ".join(filter(None, [decision.reason, verdict and verdict.comment])):
            words = roots_in(reason[:MOST_CHARACTERS], str(decision), case.reference, case.subject)
            yield _entry(case, Source.REASON, decision, words, _gist(reason))
    for closing in case.closings.all():
        if reason := ". ".join(filter(None, [*closing.exemptions, closing.note])):
            words = roots_in(reason[:MOST_CHARACTERS], str(closing), case.reference, case.subject)
            yield _entry(case, Source.REASON, latest, words, _gist(reason))


def request_gist(case: Case, policy: Policy) -> Gist:
    passages = case.proposal.reading.reading.passages if case.proposal else ()
    # Greetings, signatures and statutes would make every request resemble every other.
    ask = (" ".join(span.of(case.text) for span in passages) or case.text).strip()
    stated = _stated(case)
    keys = [key for key in stated["matters"] if key != policy.default_matter][:_MOST_TERMS]
    matters = [policy.terms["matters"][key] for key in keys if key in policy.terms["matters"]]
    return _gist(ask or f"{case.subject}. {_labels(stated, policy)}", matters)


def prior_entry(prior: Prior, policy: Policy) -> Entry:
    production, subject = prior.production, prior.subject[:MOST_CHARACTERS]
    labels = _labels({axis: getattr(prior, axis) for axis in AXES}, policy)
    words = roots_in(subject, labels, prior.reference, production.status, production.narrowed_to)
    return Entry(
        source=Source.PRIOR,
        prior=prior,
        day=production.produced_on,
        words=" ".join(words),
        gist=_gist(subject or labels),
    )


def _entry(case: Case, source: Source, decision: Decision | None, words: list[str], gist: Gist) -> Entry:
    outcome = (decision.disposition or decision.kind) if decision else ""
    return Entry(
        source=source, case=case, day=case.received_on, outcome=outcome, words=" ".join(words), gist=gist
    )


def _gist(text: str, matters: Sequence[Term] = ()) -> Gist:
    text = text[:_GIST_CHARACTERS]
    names = set(telling_words(*(name for matter in matters for name in (matter.label, *matter.aliases))))
    own_words = [word for word in telling_words(text) if word.isalpha() and word not in names]
    return Gist(text, " ".join(own_words), " ".join(matter.description for matter in matters).strip())


def _stated(case: Case) -> dict[Axis, list[str]]:
    items = [item.stated for item in case.proposal.reading.reading.items] if case.proposal else []
    return {axis: sorted({key for item in items for key in item.stated(axis)}) for axis in AXES}


def _labels(keys: Mapping[Axis, Sequence[str]], policy: Policy) -> str:
    narrow = (axis for axis in AXES if len(keys[axis]) <= _MOST_TERMS)
    return ", ".join(policy.label(axis, key) for axis in narrow for key in keys[axis])
