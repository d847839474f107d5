"""The answers to a request for expedition or a fee waiver."""

from intake.casework.letters.facts.notices import timing
from intake.casework.letters.facts.occasion import Facts, Occasion
from intake.casework.tracks.models import DeterminationResult, RequestKind
from intake.casework.tracks.queries import standing_answer


def expedition(occasion: Occasion) -> Facts:
    return _answer(
        occasion,
        RequestKind.EXPEDITION,
        {
            DeterminationResult.GRANTED: (
                "We grant it, and will process your request as soon as is practicable."
            ),
            DeterminationResult.DENIED: "We do not grant it. We will process your request in its turn.",
        },
        timing=timing(occasion),
    )


def fee_waiver(occasion: Occasion) -> Facts:
    return _answer(
        occasion,
        RequestKind.FEE_WAIVER,
        {
            DeterminationResult.GRANTED: "We grant it, so there is no fee to pay.",
            DeterminationResult.PARTLY_GRANTED: "We grant it in part, and waive {percent}% of the fee.",
            DeterminationResult.DENIED: "We do not grant it.",
        },
    )


def _answer(
    occasion: Occasion, kind: RequestKind, sentences: dict[DeterminationResult, str], **values: str
) -> Facts:
    answer = standing_answer(occasion.case, kind)
    assert answer is not None
    asked, verdict = (
        answer.request,
        sentences[DeterminationResult(answer.result)].format(percent=answer.percent_waived),
    )
    appeal = () if answer.result == DeterminationResult.GRANTED else (occasion.stationery.appeal,)
    paragraphs = (
        f"On {occasion.said(asked.asked_on)} you asked for {asked.asks_for}. {verdict}",
        answer.reason,
    )
    return Facts(
        {"answer": "\n\n".join((*paragraphs, *appeal)), **values},
        verbatim=(verdict, answer.reason),
        obligatory=appeal,
    )
