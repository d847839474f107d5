"""The wording that an office starts with: for each kind, a subject and a body."""

from collections.abc import Mapping

from intake.casework.letters.kinds import LetterKind
from intake.casework.searches.models import ClosingKind

APPEAL = (
    "You have the right to appeal this response, or to ask for it to be reviewed. Write to this office, "
    "quoting our reference and saying why you disagree, and we will tell you who hears the appeal and "
    "what time limit applies."
)

# How the final response puts each way of closing without a search. The officer's explanation follows it.
CLOSINGS: Mapping[ClosingKind, str] = {
    ClosingKind.NOT_DESCRIBED: (
        "Your request does not describe the records well enough for us to find them with reasonable effort, "
        "so we have closed it. You are welcome to ask again, with more detail."
    ),
    ClosingKind.IMPROPER: (
        "We cannot accept this as a request for records under our rules, so we have closed it. "
        "You are welcome to ask again."
    ),
    ClosingKind.NOT_AGENCY_RECORD: (
        "What you asked for is not a record of this office under the law, so we have closed your request."
    ),
    ClosingKind.FEES_UNPAID: (
        "We have closed your request because the fees for it have not been agreed or paid. "
        "If you still want the records, write to us."
    ),
    ClosingKind.NO_REPLY: (
        "We cannot go on without an answer to our question. We have had none, so we have closed your "
        "request. If you still want the records, write to us with your answer."
    ),
    ClosingKind.ALREADY_PUBLIC: (
        "The records that you asked for are already public, so we have closed your request. "
        "If you cannot get them, or they are not what you wanted, write to us."
    ),
    ClosingKind.NEITHER_CONFIRM_NOR_DENY: (
        "We can neither confirm nor deny that this office holds the records that you asked for. "
        "This response is no indication that such records do, or do not, exist."
    ),
    ClosingKind.OTHER: "We have closed your request, for the following reason.",
}


def _letter(title: str, *paragraphs: str) -> tuple[str, str]:
    opening = "We write about your request {reference}, which we received on {received}:\n“{request}”"
    body = ("Dear {requester},", opening, *paragraphs, "Sincerely,\n{officer}\n{office}")
    return f"{title}: your records request {{reference}}", "\n\n".join(body)


TEMPLATES: Mapping[LetterKind, tuple[str, str]] = {
    LetterKind.ACKNOWLEDGMENT: _letter(
        "Acknowledgment",
        "Thank you. We have begun work on it. {timing}",
        "Please quote our reference if you write to us.",
    ),
    LetterKind.CLARIFICATION: _letter(
        "A question", "To find the records that you want, we need to ask:", "{question}", "{timing}"
    ),
    LetterKind.EXTENSION: _letter(
        "Notice of extension", "We need more time to respond, for this reason:", "{reason}", "{timing}"
    ),
    LetterKind.REFERRAL: _letter("Referral", "{referral}"),
    LetterKind.FEE_ESTIMATE: _letter(
        "Fee estimate", "We estimate the cost of answering it as follows.", "{fees}", "{next_step}"
    ),
    LetterKind.EXPEDITION: _letter("Expedited processing", "{answer}", "{timing}"),
    LetterKind.FEE_WAIVER: _letter("Fee waiver", "{answer}"),
    LetterKind.INVOICE: _letter(
        "Invoice",
        "{invoice}",
        "{balance}",
        "Please quote the invoice's number when you pay, or if you disagree with it.",
    ),
    LetterKind.IDENTITY: _letter(
        "Proof of identity",
        "You have asked for personal records, so we must be sure who you are before we release them. "
        "Please send us:",
        "{proof}",
        "{timing}",
    ),
    LetterKind.RE_RELEASE: _letter(
        "Records released", "{earlier_releases}", "{files}", "{exemptions}", "{appeal}"
    ),
    LetterKind.INSTALMENT: _letter("An instalment", "{instalment}", "{files}", "{exemptions}", "{appeal}"),
    LetterKind.FINAL_RESPONSE: _letter(
        "Final response", "This is our final response. {outcome}", "{files}", "{exemptions}", "{appeal}"
    ),
    LetterKind.APPEAL_RECEIVED: _letter("Appeal received", "{appeal_details} {timing}"),
    LetterKind.APPEAL_EXTENSION: _letter(
        "More time for your appeal",
        "{appeal_details} We need more time for it, for this reason:",
        "{reason}",
        "{timing}",
    ),
    LetterKind.APPEAL_DECISION: _letter(
        "Decision on your appeal", "{appeal_details}", "{decision}", "{further_review}"
    ),
}
