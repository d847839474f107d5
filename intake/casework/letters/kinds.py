from django.db import models


class LetterKind(models.TextChoices):
    ACKNOWLEDGMENT = "acknowledgment"
    CLARIFICATION = "clarification"
    EXTENSION = "extension"
    REFERRAL = "referral"
    FEE_ESTIMATE = "fee_estimate", "Fee estimate"
    EXPEDITION = "expedition", "Answer on expedition"
    FEE_WAIVER = "fee_waiver", "Answer on a fee waiver"
    INVOICE = "invoice"
    IDENTITY = "identity", "Request for proof of identity"
    RE_RELEASE = "re_release", "Re-release"
    INSTALMENT = "instalment"
    FINAL_RESPONSE = "final_response", "Final response"
    APPEAL_RECEIVED = "appeal_received", "Appeal acknowledgment"
    APPEAL_EXTENSION = "appeal_extension", "Appeal extension"
    APPEAL_DECISION = "appeal_decision", "Appeal decision"


PURPOSES = {
    LetterKind.ACKNOWLEDGMENT: "Says that the request arrived, and when to expect a response.",
    LetterKind.CLARIFICATION: "Asks the requester a question.",
    LetterKind.EXTENSION: "Gives notice of a later date, and the reason.",
    LetterKind.REFERRAL: "Names the body that holds some or all of the records.",
    LetterKind.FEE_ESTIMATE: "Works out the fee from the office's schedule.",
    LetterKind.EXPEDITION: "Grants or denies a request for expedited processing.",
    LetterKind.FEE_WAIVER: "Grants or denies a request for a fee waiver.",
    LetterKind.INVOICE: "Asks for payment, and shows how the fee was reached.",
    LetterKind.IDENTITY: "Asks somebody who wants their own records to prove who they are.",
    LetterKind.RE_RELEASE: "Goes with records that were released before.",
    LetterKind.INSTALMENT: "Goes with records that are released before the final response.",
    LetterKind.FINAL_RESPONSE: "States the outcome, what was searched, and the right of appeal.",
    LetterKind.APPEAL_RECEIVED: "Gives an appeal's number, and when to expect a decision.",
    LetterKind.APPEAL_EXTENSION: "Gives notice of a later date for an appeal, and the reason.",
    LetterKind.APPEAL_DECISION: "States an appeal's result and reasons, and where the requester can go next.",
}
ABOUT_APPEALS = (LetterKind.APPEAL_RECEIVED, LetterKind.APPEAL_EXTENSION, LetterKind.APPEAL_DECISION)
# Few cases need these, so a case lists them only when they can be written.
OCCASIONAL = (
    LetterKind.EXPEDITION,
    LetterKind.FEE_WAIVER,
    LetterKind.INVOICE,
    LetterKind.IDENTITY,
    *ABOUT_APPEALS,
)
