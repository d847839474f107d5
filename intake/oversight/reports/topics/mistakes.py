from collections.abc import Iterator

from django.db.models import Exists, F, OuterRef, QuerySet

from directive.in_force import InForce
from intake.casework.cases.models import Basis, Kind
from intake.casework.searches.models import Resend
from intake.oversight.reports.figures import Figure, ReportRow, ReportTable, count, headlines, share
from intake.oversight.reports.periods import ReportPeriod
from intake.oversight.review.error_rate import CONFIDENCE, upper_bound
from intake.oversight.review.models import Cause, Review

_SENT_BACK = "A supervisor sent the decision back"
_SUPERSEDED = "A later decision dropped the production"
_STOPPED = "The production was since recalled or restricted"


def tables(period: ReportPeriod, office: InForce) -> list[ReportTable]:
    resends = Resend.objects.filter(**period.on("release__case__received_on"))
    went_out = set(resends.values_list("release__case", flat=True))
    gone: dict[str, set[int]] = {cause: set() for cause in (_SENT_BACK, _SUPERSEDED, _STOPPED)}
    caught: dict[str, set[int]] = {cause: set() for cause in gone}
    for cause, case, had_gone in _reversed(period):
        (gone if had_gone else caught)[cause].add(case)
    restricted = resends.exclude(production__restricted=[]).select_related("production", "release")
    gone[_STOPPED] = {resend.release.case_id for resend in restricted if resend.is_restricted_since}
    wrong = set[int]().union(*gone.values())
    return [
        headlines(
            {
                "Re-releases that went out": count(went_out),
                "Later found wrong": count(wrong),
                "Share found wrong": share(wrong, went_out),
                "Caught before going out": count(set[int]().union(*caught.values()) - wrong),
            }
        ),
        ReportTable(
            "causes",
            "How each was found wrong",
            "Cause",
            ["Caught in time", "Had gone out"],
            [ReportRow(cause, [count(caught[cause] - wrong), count(gone[cause])]) for cause in gone],
            "A request can have more than one cause.",
            chart="bars",
            charted=2,
        ),
        _sample(period),
    ]


def _reversed(period: ReportPeriod) -> Iterator[tuple[str, int, bool]]:
    """Each production that a decision was to send again until it was reversed, and whether it had gone."""
    sent = Basis.objects.filter(sent_again=True, **period.on("decision__case__received_on"))
    kept = Basis.objects.filter(
        sent_again=True,
        decision__case=OuterRef("decision__case"),
        decision=F("decision__case__decision"),
        prior__production=OuterRef("prior__production"),
    )
    dropped = sent.filter(~Exists(kept), decision__case__decision__gt=F("decision")).exclude(
        decision__case__decision__kind=Kind.CLARIFY
    )
    yield from _with_release(_SENT_BACK, sent.filter(decision__verdict__upheld=False), "verdict")
    yield from _with_release(_SUPERSEDED, dropped.exclude(decision__verdict__upheld=False), "superseded_by")


def _with_release(cause: str, bases: QuerySet[Basis], reversal: str) -> Iterator[tuple[str, int, bool]]:
    released = Resend.objects.filter(
        release__case=OuterRef("decision__case"),
        production=OuterRef("prior__production"),
        release__created_at__lte=OuterRef(f"decision__{reversal}__created_at"),
    )
    return ((cause, case, gone) for case, gone in bases.values_list("decision__case", Exists(released)))


def _sample(period: ReportPeriod) -> ReportTable:
    reviews = Review.objects.filter(cause=Cause.DRAWN, **period.on("decision__case__received_on"))
    drawn = list(reviews.values_list("decision__case", "decision__verdict__upheld"))
    reviewed = [case for case, upheld in drawn if upheld is not None]
    wrong = [case for case, upheld in drawn if upheld is False]
    rate = 100 * len(wrong) / len(reviewed) if reviewed else None
    bound = 100 * upper_bound(len(wrong), len(reviewed)) if reviewed else None
    figures = {
        "Drawn": Figure(len(drawn), {case for case, _ in drawn}),
        "Reviewed": Figure(len(reviewed), set(reviewed)),
        "Found wrong": Figure(len(wrong), set(wrong)),
        "Error rate": Figure(rate, set(wrong), "%"),
        f"At most, with {CONFIDENCE:.0%} confidence": Figure(bound, set(reviewed), "%"),
    }
    return ReportTable(
        "sample",
        "The random sample",
        "Confirmed re-releases",
        ["Value"],
        [ReportRow(label, [figure]) for label, figure in figures.items()],
        "Mistakes that nobody looked for are not counted above. The sample says how many there may be.",
    )
