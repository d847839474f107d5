"""Write a letter from the office's template and the case's facts, and hold edits against it."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

from directive.in_force import in_force
from foia.accounts.models import User
from foia.refusal import RefusedError
from intake.casework.cases.models import Case, State
from intake.casework.identity.status import files_must_wait
from intake.casework.letters.check import differences, passages_missing
from intake.casework.letters.facts import appeals, charges, determinations, notices, responses
from intake.casework.letters.facts.occasion import Facts, Occasion
from intake.casework.letters.facts.records import ReleasedRecords, standing_closing
from intake.casework.letters.kinds import OCCASIONAL, LetterKind
from intake.casework.letters.models import OfficeStationery
from intake.casework.letters.placeholders import fill
from intake.casework.letters.plain_text import one_line, tidy
from intake.casework.letters.privacy import EarlierRequesters, earlier_requesters
from intake.casework.searches.bundle import withdrawn_names
from intake.casework.tracks.models import RequestKind
from intake.casework.tracks.queries import standing_answer

LONGEST_QUOTE = 600
_FACTS: Mapping[LetterKind, Callable[..., Facts]] = {
    LetterKind.ACKNOWLEDGMENT: notices.acknowledgment,
    LetterKind.CLARIFICATION: notices.clarification,
    LetterKind.EXTENSION: notices.extension,
    LetterKind.REFERRAL: notices.referral,
    LetterKind.FEE_ESTIMATE: charges.fee_estimate,
    LetterKind.EXPEDITION: determinations.expedition,
    LetterKind.FEE_WAIVER: determinations.fee_waiver,
    LetterKind.INVOICE: charges.invoice,
    LetterKind.IDENTITY: notices.proof_of_identity,
    LetterKind.RE_RELEASE: responses.re_release,
    LetterKind.INSTALMENT: responses.instalment,
    LetterKind.FINAL_RESPONSE: responses.final_response,
    LetterKind.APPEAL_RECEIVED: appeals.received,
    LetterKind.APPEAL_EXTENSION: appeals.extension,
    LetterKind.APPEAL_DECISION: appeals.decision,
}


def digest(*parts: object) -> str:
    return sha256(json.dumps(parts, default=str).encode()).hexdigest()


@dataclass(frozen=True)
class LetterWording:
    subject: str
    body: str

    def __str__(self) -> str:
        return f"{self.subject}\n\n{self.body}"

    @property
    def digest(self) -> str:
        return digest(self.subject, self.body)


@dataclass(frozen=True)
class LetterDraft:
    """The letter as code writes it."""

    occasion: Occasion
    facts: Facts
    wording: LetterWording
    earlier: EarlierRequesters

    @property
    def heading(self) -> dict[str, Any]:
        """What surrounds the wording, named as a Letter's fields."""
        case, occasion = self.occasion.case, self.occasion
        addressee = (case.requester_name, case.requester_org, case.requester_address)
        return {
            "dated": occasion.today,
            "dateline": occasion.said(occasion.today),
            "letterhead": tidy(f"{occasion.office.policy.office}\n{occasion.stationery.letterhead}"),
            "addressee": tidy("\n".join(filter(None, addressee))),
            "email": case.requester_email,
            "enclosures": [
                {"name": one_line(self.earlier.hidden_in(file.name)), "checksum": file.checksum}
                for file in self.facts.enclosures
            ],
        }

    @property
    def digest(self) -> str:
        """It changes with anything that the officer should see again before the letter goes."""
        return digest(self.heading, self.wording.digest, self.facts.clock_event)

    @property
    def passages(self) -> list[str]:
        kept = (*self.facts.obligatory, *self.facts.verbatim)
        return list(dict.fromkeys(tidy(self.earlier.hidden_in(passage)) for passage in kept if passage))

    def warnings(self, wording: LetterWording) -> list[str]:
        """Where an edit departs from the case. The officer may know better."""
        case, order = self.occasion.case, self.occasion.office.policy.date_order
        heading = self.heading
        known = [case.reference, case.external_reference, case.received_on, case.due_on or ""]
        known += [heading[part] for part in ("dated", "letterhead", "addressee", "email")]
        also_true = " ; ".join(map(str, known))
        return [
            *differences(self.wording.body, wording.body, order, also_true),
            *differences(self.wording.subject, wording.subject, order, f"{also_true} ; {self.wording.body}"),
            *(
                f"These words are missing: {_quoted(passage)}"
                for passage in passages_missing(wording.body, self.passages)
            ),
        ]

    def bars(self, wording: LetterWording) -> list[str]:
        """Why this wording may not go out at all."""
        obligatory = [self.earlier.hidden_in(passage) for passage in self.facts.obligatory]
        text, own = str(wording), str(self.wording)
        return [
            *(
                f"A letter may not name an earlier requester: take out “{name}”."
                for name in self.earlier.named_in(text)
            ),
            *(
                f"The law requires these words in this letter: put back {_quoted(passage)}"
                for passage in passages_missing(wording.body, obligatory)
            ),
            *(
                f"The file {name} was withdrawn: take it out."
                for name in withdrawn_names(self.occasion.case)
                if name in text and name not in own
            ),
        ]


def occasion_of(case: Case) -> Occasion:
    return Occasion(case, in_force(), OfficeStationery.current())


def why_not(kind: LetterKind, occasion: Occasion) -> str:
    """Why this kind of letter cannot be written now. Empty if it can."""
    case = occasion.case
    if case.is_erased:
        return "The case was erased, so there is nobody to write to."
    if kind == LetterKind.FINAL_RESPONSE:
        return _why_no_final_response(occasion)
    if kind == LetterKind.RE_RELEASE:
        records = ReleasedRecords(occasion, earlier_only=True)
        nothing = "No earlier production has been released on this case."
        return records.objection if records.resent_with_records else nothing
    if kind == LetterKind.FEE_ESTIMATE:
        if occasion.stationery.fees is None:
            return "The office has no fee schedule. An admin can set one."
        return charges.why_no_fee(case)
    if kind in OCCASIONAL:
        return _why_no_occasional_letter(kind, case)
    if not (case.is_open or (kind == LetterKind.REFERRAL and case.state == State.REFERRED)):
        return "The case is no longer open."
    if kind == LetterKind.EXTENSION and occasion.office.clock is None:
        return "The office has not chosen its response clock."
    if kind == LetterKind.INSTALMENT and not case.releases.exists():
        return "Release an instalment first, under Files."
    return ""


def _why_no_occasional_letter(kind: LetterKind, case: Case) -> str:
    if kind == LetterKind.EXPEDITION and not case.is_open:
        return "The case is no longer open."
    if kind in (LetterKind.EXPEDITION, LetterKind.FEE_WAIVER):
        return "" if standing_answer(case, RequestKind(kind)) else "Record the request and its answer first."
    if kind == LetterKind.INVOICE:
        return "" if case.invoices.standing().exists() else "Record an invoice first, under Fees."
    if kind == LetterKind.IDENTITY:
        return "" if files_must_wait(case) else "No proof of identity is needed on this case."
    return "" if appeals.appeals_for(kind, case) else appeals.WHY_NOT[kind]


def _why_no_final_response(occasion: Occasion) -> str:
    if occasion.case.state == State.REFERRED:
        return "The case was referred, so its answer is the referral letter."
    if stopped := responses.no_longer_sent(occasion):
        return f"{stopped} may no longer be sent, so the answer is not whole. Supersede the decision."
    if not standing_closing(occasion.case):
        return "Close the case first: the letter states its outcome."
    return ReleasedRecords(occasion).objection


def draft(occasion: Occasion, kind: LetterKind, details: Mapping[str, Any], author: User) -> LetterDraft:
    if reason := why_not(kind, occasion):
        raise RefusedError(reason)
    case, policy, stationery = occasion.case, occasion.office.policy, occasion.stationery
    facts, template = _FACTS[kind](occasion, **details), stationery.template(kind)
    own_words = _as_requested(case)
    # A request that came as structured items has no words but its subject.
    quote = own_words or one_line(case.subject)
    values = {
        "requester": one_line(case.requester_name or case.requester_org) or "requester",
        "reference": case.reference,
        "request": _shortened(quote, LONGEST_QUOTE),
        "received": occasion.said(case.received_on),
        "office": policy.office,
        "officer": author.get_full_name() or "Records officer",
        **facts.values,
    }
    harmless = "\n".join((template.subject, template.body, stationery.appeal, values["officer"], own_words))
    earlier = earlier_requesters(case, policy, harmless)
    subject = earlier.hidden_in(fill(template.subject, values | {"request": _shortened(quote, 90)}))
    body = earlier.hidden_in(fill(template.body, values))
    if "{request}" in template.body:
        facts = replace(facts, verbatim=(*facts.verbatim, values["request"]))
    return LetterDraft(occasion, facts, LetterWording(one_line(subject), body), earlier)


def _as_requested(case: Case) -> str:
    """The requester's own words, without greeting or signature. A case's subject may be the desk's."""
    passages = sorted(case.proposal.reading.reading.passages) if case.proposal else []
    quote = ""
    for last, span in zip([None, *passages], passages, strict=False):
        is_skip = last and any(map(str.isalnum, case.text[last.end : span.start]))
        quote += (
            f"{' … ' if is_skip else case.text[last.end : span.start] if last else ''}{span.of(case.text)}"
        )
    return one_line((quote or case.text)[: LONGEST_QUOTE * 5])


def _shortened(words: str, most: int) -> str:
    if len(words) <= most:
        return words
    return (words[:most].rpartition(" ")[0] or words[: most - 1]) + "…"


def _quoted(passage: str) -> str:
    return f"“{_shortened(passage, 80)}”"
