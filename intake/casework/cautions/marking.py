"""Mark proposals clear, caution or blocker. Any number of them take the same few queries."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import timedelta

from django.db.models import OuterRef, Prefetch, Subquery

from directive import wording
from directive.engine.policy import Policy
from directive.in_force import InForce
from intake.casework.cases.models import MatchedPrior, Proposal, RequesterAnswer
from intake.casework.cautions.alerts import Alert, CautionEvidence, Concern, Mark
from intake.casework.cautions.assumptions import deciding_assumptions
from intake.casework.cautions.files import StoredFiles
from intake.casework.cautions.lookalikes import guessed_matters, lookalikes
from intake.casework.cautions.retired import Terms, dropped_terms, once_asked_for
from intake.casework.cautions.similar import Override, overrides_near, similar_overrides
from intake.casework.identity.models import IdentityCheck, IdentityStatus
from intake.triage.assessment import SURE_TO_RELEASE
from intake.triage.reading.model.differences import differences
from priors.models import Prior

AGEING_NOTICE = timedelta(days=30)


def mark_of(proposal: Proposal, office: InForce, *, sent: Sequence[Prior] | None = None) -> Mark:
    """For a proposal with a disposition. `sent` is what an override sends, in place of what was proposed."""
    (fresh,) = _loaded([proposal.pk])
    sent = _sent(fresh) if sent is None else sent
    retired = once_asked_for([fresh], office.policy)
    return _mark(fresh, sent, office, overrides_near([fresh]), retired, StoredFiles(sent))


def marks_at_a_glance(proposal_ids: Iterable[int], office: InForce) -> dict[int, Mark]:
    """For a list, by id. A proposal with no disposition has nothing to confirm, and so no mark."""
    proposals = _loaded(list(proposal_ids))
    if not proposals:
        return {}
    overrides, retired = overrides_near(proposals), once_asked_for(proposals, office.policy)
    files = StoredFiles([prior for one in proposals for prior in _sent(one)], at_a_glance=True)
    return {one.pk: _mark(one, _sent(one), office, overrides, retired, files) for one in proposals}


def _loaded(ids: Sequence[int]) -> list[Proposal]:
    matches = Prefetch("matches", MatchedPrior.objects.select_related("prior__production"))
    answers = RequesterAnswer.objects.filter(case=OuterRef("case")).order_by("-pk").values("created_at")
    checks = IdentityCheck.objects.filter(case=OuterRef("case")).order_by("-pk").values("status")
    chosen = Proposal.objects.filter(pk__in=ids, route="propose").annotate(
        answered_at=Subquery(answers[:1]), identity=Subquery(checks[:1])
    )
    return list(chosen.select_related("reading").defer("strips").prefetch_related(matches))


def _mark(
    proposal: Proposal,
    sent: Sequence[Prior],
    office: InForce,
    overrides: Sequence[Override],
    retired: Mapping[int, Terms],
    files: StoredFiles,
) -> Mark:
    policy = office.policy
    found: dict[Concern, Iterable[CautionEvidence]] = {
        Concern.PRIOR_CHANGED: _changed_priors(proposal),
        Concern.FILE_DAMAGED: files.damaged(sent),
        Concern.CONTESTED: map(CautionEvidence, proposal.contests),
        Concern.ANSWERED: _unread_answer(proposal),
        Concern.OWN_RECORDS: _owed_more(proposal, sent),
        Concern.ASSUMED: deciding_assumptions(proposal, policy),
        Concern.RETIRED: dropped_terms(proposal, retired, policy),
        Concern.GUESSED_MATTER: guessed_matters(proposal, policy),
        Concern.LOOKALIKE: lookalikes(proposal, policy),
        Concern.AGEING: _ageing(sent, office),
        Concern.OVERRIDDEN_BEFORE: similar_overrides(proposal, overrides),
        Concern.READERS_DISAGREE: _disagreements(proposal, policy),
        Concern.NO_FILES: files.unrecorded(sent),
    }
    alerts = (Alert(concern, tuple(evidence)) for concern, evidence in found.items())
    reading = proposal.reading.reading
    is_doubted = bool(reading.questions) or reading.confidence < SURE_TO_RELEASE
    return Mark(tuple(alert for alert in alerts if alert.evidence), is_doubted)


def _sent(proposal: Proposal) -> list[Prior]:
    return [match.prior for match in proposal.reused if match.prior]


def _changed_priors(proposal: Proposal) -> Iterator[CautionEvidence]:
    for match in proposal.touching:
        if (prior := match.prior) is None:
            yield CautionEvidence(f"{match} has been deleted since this was proposed.")
        elif prior.version != match.version:
            yield CautionEvidence(
                "has been edited since this was proposed.", str(prior), prior.get_absolute_url()
            )


def _unread_answer(proposal: Proposal) -> Iterator[CautionEvidence]:
    """No reader sees an answer, so only a person's later correction takes it in."""
    answered_at, stored = getattr(proposal, "answered_at", None), proposal.reading
    if answered_at and not (stored.author_id and stored.created_at > answered_at):
        yield CautionEvidence("Their answer is beside the request. Check that the reading agrees with it.")


def _owed_more(proposal: Proposal, sent: Sequence[Prior]) -> Iterator[CautionEvidence]:
    """A reader that notices it stops the re-release itself, but no reader sees a case's identity checks."""
    if sent and getattr(proposal, "identity", None) not in (None, IdentityStatus.NOT_OWN_RECORDS):
        yield CautionEvidence("They may be owed more than an earlier requester was sent.")


def _ageing(sent: Sequence[Prior], office: InForce) -> Iterator[CautionEvidence]:
    today, limit = office.today(), office.policy.reuse.window_days
    for prior in sent:
        days_left = limit - (today - prior.production.produced_on).days
        if days_left <= AGEING_NOTICE.days:
            last_day = wording.day(today + timedelta(days=days_left))
            text = (
                f"can answer requests received up to {last_day}."
                if days_left >= 0
                else f"aged out after {last_day}. It answers this request only because that came earlier."
            )
            yield CautionEvidence(text, str(prior), prior.get_absolute_url())


def _disagreements(proposal: Proposal, policy: Policy) -> Iterator[CautionEvidence]:
    stored = proposal.reading
    if stored.other:
        yield from map(CautionEvidence, differences(stored.reading, stored.other, policy))
