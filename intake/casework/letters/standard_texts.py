"""The wording that an office starts with: for each kind, a subject and a body."""

from collections.abc import Mapping

from intake.casework.letters.kinds import LetterKind

APPEAL = (
    "You have the right to appeal this response, or to ask for it to be reviewed. Write to this office, "
    "quoting our reference and saying why you disagree, and we will tell you who hears the appeal and "
    "what time limit applies."
)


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
    LetterKind.RE_RELEASE: _letter(
        "Records released", "{earlier_releases}", "{files}", "{exemptions}", "{appeal}"
    ),
    LetterKind.INSTALMENT: _letter("An instalment", "{instalment}", "{files}", "{exemptions}", "{appeal}"),
    LetterKind.FINAL_RESPONSE: _letter(
        "Final response", "This is our final response. {outcome}", "{files}", "{exemptions}", "{appeal}"
    ),
}
