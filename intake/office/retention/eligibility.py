"""Which cases may be erased."""

from collections.abc import Iterator
from datetime import date

from dateutil.relativedelta import relativedelta
from django.db.models import Case as Switch
from django.db.models import OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import TruncDate

from directive.in_force import InForce
from intake.casework.cases.models import OPEN, Basis, Case, State
from intake.casework.consultations.models import Consultation, ConsultationResult
from intake.casework.letters.models import UNSETTLED, Letter
from intake.casework.mailbox.models import IncomingMail
from intake.casework.searches.models import Appeal, Closing, Origin, Resend, Search
from intake.office.imports.models import LogRow, Stage
from intake.office.retention.models import LegalHold, RetentionPeriod
from priors.models import Prior


def with_end(cases: QuerySet[Case]) -> QuerySet[Case]:
    """Each gets `ended_on`: the day of its closing or its referral."""
    closed_on = Closing.objects.standing().filter(case=OuterRef("pk")).values("closed_on")[:1]
    referred = When(state=State.REFERRED, then=TruncDate("decision__created_at"))
    return cases.annotate(ended_on=Switch(referred, default=Subquery(closed_on)))


def erasable(office: InForce) -> QuerySet[Case]:
    cases = with_end(Case.objects.all())
    for _, applies in _obstacles(office):
        cases = cases.exclude(applies)
    return cases.order_by("number")


def erasable_rows() -> QuerySet[LogRow]:
    """A row that came in as a request is erased with its case."""
    return LogRow.objects.filter(log_import__stage=Stage.DONE, case=None, is_erased=False)


def priors_under_hold() -> QuerySet[Prior]:
    """Those that a held case was decided on, or answered from. Erasure would rewrite what it relied on."""
    held = _held()
    return Prior.objects.filter(
        Q(pk__in=Basis.objects.filter(decision__case__in=held).values("prior"))
        | Q(pk__in=Search.covered_by.through.objects.filter(search__case__in=held).values("prior"))
        | Q(production__in=Resend.objects.filter(release__case__in=held).values("production"))
    )


def why_not(case: Case, office: InForce) -> str:
    """Empty if it may be erased."""
    itself = with_end(Case.objects.filter(pk=case.pk))
    return next((why for why, applies in _obstacles(office) if itself.filter(applies).exists()), "")


def _obstacles(office: InForce) -> Iterator[tuple[str, Q]]:
    yield "it has already been erased", Q(erasure__isnull=False)
    yield "it is under a legal hold", Q(pk__in=_held())
    relied_on = Origin.objects.filter(production__priors__in=priors_under_hold()).values("closing__case")
    yield "a case under a legal hold rests on a search that it made", Q(pk__in=relied_on)
    yield "it is still open", Q(state__in=OPEN)
    pending = Appeal.objects.pending()
    yield "it is under appeal", _among(pending.exclude(case=None))
    challenged = Origin.objects.filter(production__appeals__in=pending).values("closing__case")
    yield "a search that it made is under appeal", Q(pk__in=challenged)
    unanswered = Consultation.objects.filter(result=ConsultationResult.PENDING)
    yield "a consultation on it has not ended", Q(pk__in=unanswered.values("case"))
    yield "the delivery of a letter is in doubt", _among(Letter.objects.filter(delivery__in=UNSETTLED))
    in_tray = IncomingMail.objects.filter(is_in_tray=True).exclude(case=None)
    yield "a message about it waits in the mail tray", Q(pk__in=in_tray.values("case"))
    period = RetentionPeriod.objects.first()
    if period is None:
        yield "the office has set no retention period", Q(pk__isnull=False)
        return
    latest: date = office.today() - relativedelta(months=period.months)
    yield f"it ended less than {period} ago", Q(ended_on__gt=latest)
    recent = Appeal.objects.filter(ended_on__gt=latest).exclude(case=None)
    yield f"an appeal on it ended less than {period} ago", _among(recent)


def _held() -> QuerySet[Case]:
    return Case.objects.filter(pk__in=LegalHold.objects.filter(lifted_at=None).values("case"))


def _among(rows: QuerySet[Appeal] | QuerySet[Letter]) -> Q:
    return Q(pk__in=rows.values("case"))
