"""The letters that go with records, or refuse them."""

from dataclasses import replace

from directive import wording
from directive.engine.outcomes import Meaning
from foia.refusal import RefusedError
from intake.casework.billing.account import FeeAccount
from intake.casework.letters.facts.coverage import SearchAccount
from intake.casework.letters.facts.notices import open_questions, timing
from intake.casework.letters.facts.occasion import Facts, Occasion
from intake.casework.letters.facts.records import ReleasedRecords, references, standing_closing
from intake.casework.letters.plain_text import bulleted, tidy
from intake.casework.searches.models import Closing, ClosingKind
from intake.casework.searches.reuse_check import priors_to_send

# For each meaning: when the answer is whole, and when it is not.
_OUTCOMES = {
    Meaning.IN_FULL: (
        "We are releasing the records that you asked for, in full.",
        "We are releasing the records that we found.",
    ),
    Meaning.IN_PART: (
        "We are releasing the records that you asked for in part, and withholding the rest.",
        "We are releasing part of the records that we found, and withholding the rest.",
    ),
    Meaning.WITHHELD: (
        "We are withholding the records that you asked for, in full.",
        "We are withholding the records that we found.",
    ),
    Meaning.NO_RECORDS: (
        "We searched, and found no records that answer your request.",
        "In the part that we searched, there were no records that answer your request.",
    ),
}
_AS_BEFORE = "Records that had been released before come to you exactly as they were released then."


def no_longer_sent(occasion: Occasion) -> str:
    """The productions that an answer was closed on, and that may no longer go with it."""
    closing, standing = standing_closing(occasion.case), ReleasedRecords(occasion).resent
    priors = priors_to_send(occasion.case) if closing and closing.outcome else []
    return wording.listed(prior.reference for prior in priors if prior.production not in standing)


def re_release(occasion: Occasion, exemptions: str = "", enclose: bool = False) -> Facts:
    case, records = occasion.case, ReleasedRecords(occasion, earlier_only=True)
    lines = (
        f"{references(production)}, first released on {occasion.said(production.produced_on)}"
        f"{', with some material withheld' if occasion.office.policy.withholds(production.status) else ''}"
        for production in records.resent_with_records
    )
    heading = (
        "Records that you asked for have been released before. We are releasing them to you exactly as "
        "they were released then:"
    )
    has_more = case.is_open and case.decision and case.decision.residual
    more = f"We are searching for the rest of what you asked for. {timing(occasion)}" if has_more else ""
    return records.facts({"earlier_releases": f"{bulleted(heading, lines)}\n\n{more}"}, exemptions, enclose)


def instalment(occasion: Occasion, release: int, exemptions: str = "", enclose: bool = False) -> Facts:
    records = ReleasedRecords(occasion, instalment=release)
    if records.objection:
        raise RefusedError(records.objection)
    if not records.has_any:
        raise RefusedError(f"Release {release} holds nothing that may still go out.")
    sentences = (
        f"We are releasing records to you as they become ready. This is instalment {release}.",
        _AS_BEFORE if records.resent_with_records else "",
        f"It is not our final response. {timing(occasion)}",
    )
    return records.facts({"instalment": " ".join(filter(None, sentences))}, exemptions, enclose)


def final_response(occasion: Occasion, exemptions: str = "", enclose: bool = False) -> Facts:
    closing, records = standing_closing(occasion.case), ReleasedRecords(occasion)
    assert closing is not None
    if closing.is_without_search:
        return _without_search(closing, records, exemptions, enclose)
    account, gaps = "", []
    if closing.repeats:
        outcome = (
            f"It repeats request {closing.repeats}, so we have closed it, and answer under that reference."
        )
    elif closing.kind == ClosingKind.WITHDRAWN:
        outcome = "The request was withdrawn, so we have closed it."
    else:
        searches = SearchAccount(occasion)
        account, gaps = str(searches), searches.not_searched
        outcome = _answer(occasion, closing, records, is_searched_in_full=not gaps)
    sentences = (
        outcome,
        _AS_BEFORE if records.resent_with_records else "",
        _taken_back(records.withdrawn_count),
    )
    facts = records.facts(
        {"outcome": f"{' '.join(filter(None, sentences))}\n\n{account}"}, exemptions, enclose
    )
    return replace(facts, verbatim=(*facts.verbatim, *(gap for gap in gaps if gap in account)))


def _without_search(closing: Closing, records: ReleasedRecords, exemptions: str, enclose: bool) -> Facts:
    """It says nothing of any search that was begun, or of any file that has not gone out."""
    occasion, kind = records.occasion, ClosingKind(closing.kind)
    paragraphs = (
        occasion.stationery.closing_paragraph(kind),
        _awaited(occasion, kind),
        closing.address and f"You can find them at:\n{closing.address}",
        tidy(closing.explanation),
        "What we have already released to you stands." if records.has_any else "",
        _taken_back(records.withdrawn_count),
    )
    # To say that material is withheld would confirm that there is some.
    cited_as = "This response relies on these provisions:"
    facts = records.facts({"outcome": "\n\n".join(filter(None, paragraphs))}, exemptions, enclose, cited_as)
    obligatory = filter(None, (*facts.obligatory, closing.address, occasion.stationery.appeal))
    return replace(facts, verbatim=(*facts.verbatim, closing.explanation), obligatory=(*obligatory,))


def _awaited(occasion: Occasion, kind: ClosingKind) -> str:
    """What the office was waiting for, as far as the desk has it on file."""
    if kind == ClosingKind.NO_REPLY and (asked := open_questions(occasion.case)):
        return f"We asked our question on {occasion.said(asked[0].day)}."
    if kind == ClosingKind.FEES_UNPAID and (account := FeeAccount(occasion.case)).balance > 0:
        return f"Of what we invoiced, {account.money(account.balance)} is unpaid."
    return ""


def _answer(
    occasion: Occasion, closing: Closing, records: ReleasedRecords, *, is_searched_in_full: bool
) -> str:
    meaning = occasion.office.policy.meaning(closing.outcome)
    is_whole = is_searched_in_full and not records.withdrawn_count
    if meaning in (Meaning.IN_FULL, Meaning.IN_PART) and records.withdrawn_count and not records.has_any:
        said = "No records go with it."
    elif meaning is Meaning.IN_FULL and records.withdrawn_count:
        said = "We are releasing the records that this letter lists."
    elif meaning in _OUTCOMES:
        said = _OUTCOMES[meaning][not is_whole]
    else:
        said = f"The outcome is: {closing}."
    return said if is_searched_in_full else f"{said} We did not search all that you asked for."


def _taken_back(count: int) -> str:
    if not count:
        return ""
    if count == 1:
        return "One file that had been released has been withdrawn, and is not part of this response."
    return f"{count:,} files that had been released have been withdrawn, and are not part of this response."
