"""The letters about an appeal. Each is of the latest that it could be about, unless `appeal` has an id."""

from collections.abc import Mapping

from foia.refusal import RefusedError
from intake.casework.appeals.clock import law_of
from intake.casework.cases.models import Case
from intake.casework.letters.facts.occasion import Facts, Occasion
from intake.casework.letters.kinds import LetterKind
from intake.casework.searches.models import Appeal, AppealResult, AppealSubject

WHY_NOT: Mapping[LetterKind, str] = {
    LetterKind.APPEAL_RECEIVED: "No appeal is pending.",
    LetterKind.APPEAL_EXTENSION: "No pending appeal has been given a new date.",
    LetterKind.APPEAL_DECISION: "No appeal has been decided.",
}
_AGAINST: Mapping[str, str] = {
    AppealSubject.RESPONSE: "our response",
    AppealSubject.FEE: "our decision on fees",
    AppealSubject.EXPEDITION: "our refusal to expedite it",
    AppealSubject.DELAY: "the time that we have taken",
}
_RESULTS: Mapping[str, str] = {
    AppealResult.AFFIRMED: "Your appeal is denied.",
    AppealResult.PARTLY_REVERSED: "Your appeal is granted in part, and otherwise denied.",
    AppealResult.REVERSED: "Your appeal is granted.",
    AppealResult.OTHER: "Your appeal is closed, with no decision on its merits.",
}
_DENIALS = (AppealResult.AFFIRMED, AppealResult.PARTLY_REVERSED)
_ANY_REVIEW = "If you disagree with this decision, you may be able to ask a court to review it."


def appeals_for(kind: LetterKind, case: Case) -> list[Appeal]:
    """Those that this kind of letter could be about."""
    if kind == LetterKind.APPEAL_DECISION:
        return list(case.appeals.exclude(result=AppealResult.PENDING))
    pending = case.appeals.pending()
    return list(pending.exclude(extension_reason="") if kind == LetterKind.APPEAL_EXTENSION else pending)


def received(occasion: Occasion, appeal: int | None = None) -> Facts:
    chosen = _chosen(LetterKind.APPEAL_RECEIVED, occasion, appeal)
    return Facts({"appeal_details": _details(chosen, occasion), "timing": _timing(chosen, occasion)})


def extension(occasion: Occasion, appeal: int | None = None) -> Facts:
    chosen = _chosen(LetterKind.APPEAL_EXTENSION, occasion, appeal)
    values = {"appeal_details": _details(chosen, occasion), "timing": _timing(chosen, occasion)}
    return Facts(values | {"reason": chosen.extension_reason}, verbatim=(chosen.extension_reason,))


def decision(occasion: Occasion, appeal: int | None = None, more_reasons: str = "") -> Facts:
    chosen, law = _chosen(LetterKind.APPEAL_DECISION, occasion, appeal), law_of(occasion.office.clock)
    reasons = tuple(filter(None, (chosen.reasons, more_reasons)))
    if chosen.result in _DENIALS and not reasons:
        raise RefusedError("A letter that denies an appeal, wholly or partly, must give the reasons.")
    result, next_step = _RESULTS[chosen.result], ""
    if chosen.is_against_response and occasion.case.is_open and chosen in occasion.case.appeals.outstanding():
        next_step = "We are working on your request again, and will send you a new response."
    review = "" if chosen.result == AppealResult.REVERSED else law.further_review if law else _ANY_REVIEW
    values = {
        "appeal_details": _details(chosen, occasion),
        "decision": "\n\n".join(filter(None, (result, *reasons, next_step))),
        "further_review": review,
    }
    return Facts(values, verbatim=(result, *reasons), obligatory=(review,) if review and law else ())


def _chosen(kind: LetterKind, occasion: Occasion, pk: int | None) -> Appeal:
    if found := [one for one in appeals_for(kind, occasion.case) if pk in (None, one.pk)]:
        return found[-1]
    raise RefusedError("That appeal has changed while this page was open. Open the letter again.")


def _details(appeal: Appeal, occasion: Occasion) -> str:
    return (
        f"On {occasion.said(appeal.lodged_on)} we received your appeal against {_AGAINST[appeal.against]}. "
        f"Its reference is {appeal}."
    )


def _timing(appeal: Appeal, occasion: Occasion) -> str:
    if not appeal.due_on:
        return "We will decide it as soon as we can."
    if appeal.is_overdue(occasion.today):
        return (
            f"Our decision was due on {occasion.said(appeal.due_on)}. We are sorry for the delay, "
            "and will decide as soon as we can."
        )
    return f"We will decide it by {occasion.said(appeal.due_on)}."
