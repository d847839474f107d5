from django.db import models


class LetterKind(models.TextChoices):
    ACKNOWLEDGMENT = "acknowledgment"
    CLARIFICATION = "clarification"
    EXTENSION = "extension"
    REFERRAL = "referral"
    FEE_ESTIMATE = "fee_estimate", "Fee estimate"
    RE_RELEASE = "re_release", "Re-release"
    INSTALMENT = "instalment"
    FINAL_RESPONSE = "final_response", "Final response"


PURPOSES = {
    LetterKind.ACKNOWLEDGMENT: "Says that the request arrived, and when to expect a response.",
    LetterKind.CLARIFICATION: "Asks the requester a question.",
    LetterKind.EXTENSION: "Gives notice of a later date, and the reason.",
    LetterKind.REFERRAL: "Names the body that holds some or all of the records.",
    LetterKind.FEE_ESTIMATE: "Works out the fee from the office's schedule.",
    LetterKind.RE_RELEASE: "Goes with records that were released before.",
    LetterKind.INSTALMENT: "Goes with records that are released before the final response.",
    LetterKind.FINAL_RESPONSE: "States the outcome, what was searched, and the right of appeal.",
}
