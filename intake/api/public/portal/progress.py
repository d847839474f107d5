"""How a case stands, in words for its requester."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from directive.in_force import in_force
from foia.accounts.tokens.models import digest_of
from foia.refusal import RefusedError
from intake.casework.appeals.actions import has_unappealed_response
from intake.casework.cases.models import Case, State
from intake.casework.cases.moves import allows
from intake.casework.features.models import Feature
from intake.casework.letters.drafting import occasion_of
from intake.casework.letters.facts.notices import open_questions, timing
from intake.casework.letters.facts.occasion import Occasion
from intake.casework.letters.facts.records import ReleasedRecords, standing_closing
from intake.casework.letters.kinds import LetterKind
from intake.casework.letters.models import GONE_OUT
from intake.casework.searches.models import Appeal, AppealResult, AppealSubject, ClosingKind
from intake.casework.tracks.actions import MOVE_FOR
from intake.casework.tracks.models import DeterminationResult, RequestKind, SpecialRequest
from intake.casework.tracks.queries import special_requests


@dataclass(frozen=True)
class OpenQuestion:
    text: str
    # Tells it from another, so that an answer from a stale page is not taken for a later question's.
    key: str


@dataclass(frozen=True)
class RequestProgress:
    case: Case

    @cached_property
    def occasion(self) -> Occasion:
        return occasion_of(self.case)

    @property
    def status(self) -> tuple[str, str]:
        """A heading and a sentence. Proposals, supervisors and other cases are the office's own business."""
        case = self.case
        if self.question:
            return "We need your answer", "We have a question about your request."
        if case.state == State.REFERRED and case.decision:
            return (
                "Referred",
                f"We do not hold these records. Please ask {case.decision.referred_to} for them.",
            )
        if closing := standing_closing(case):
            day = self.occasion.said(closing.closed_on)
            if closing.kind == ClosingKind.WITHDRAWN:
                return "Withdrawn", f"Your request was withdrawn on {day}."
            if closing.kind == ClosingKind.REPEAT:
                return "Closed", f"We closed this request on {day}, as it repeats another of yours."
            if closing.kind == ClosingKind.ANSWERED:
                return "Answered", f"We answered your request on {day}."
            return "Closed", f"We closed your request on {day}."
        if case.is_undecided and not case.decisions.exists():
            return "Received", "We have your request, and are working out where to look."
        return "In progress", "We are working on your request."

    @property
    def timing(self) -> str:
        """As a letter would say it. Empty once the case is over."""
        if not self.case.is_open:
            return ""
        try:
            return timing(self.occasion)
        except RefusedError:
            return "The time for you to answer us has passed, so the law takes your request as withdrawn."

    @property
    def outcome(self) -> str:
        closing = standing_closing(self.case)
        is_said_in_status = not closing or closing.kind in (ClosingKind.WITHDRAWN, ClosingKind.REPEAT)
        return "" if is_said_in_status else str(closing)

    @property
    def has_records_elsewhere(self) -> bool:
        """An earlier production was sent again, and the desk does not hold its files."""
        return any(not one.files.exists() for one in ReleasedRecords(self.occasion).resent_with_records)

    @cached_property
    def question(self) -> OpenQuestion | None:
        """The reason on a clock entry may be a note for staff, so it is never taken for the question."""
        case = self.case
        letters = case.letters.filter(kind=LetterKind.CLARIFICATION, delivery__in=GONE_OUT)
        if case.state == State.WITH_REQUESTER and (decision := case.decision):
            letter = letters.filter(created_at__gte=decision.created_at).last()
            if not letter or letter.details["question"].split() == decision.reason.split():
                return OpenQuestion(decision.reason, digest_of(f"decision {decision.created_at}"))
        else:
            asked = open_questions(case) if case.is_open else []
            letter = letters.filter(dated__gte=asked[0].day).last() if asked else None
        if letter is None:
            return None
        return OpenQuestion(letter.details["question"], digest_of(f"letter {letter.created_at}"))

    @property
    def answered_on(self) -> date | None:
        return self.case.answers.values_list("answered_on", flat=True).last()

    @property
    def own_words(self) -> str:
        """Only if they typed them here. Text that staff pasted may have come with a colleague's remarks."""
        return self.case.text if hasattr(self.case, "form_use") else ""

    @cached_property
    def appeals(self) -> list[Appeal]:
        return list(self.case.appeals.all())

    @cached_property
    def special_requests(self) -> list[SpecialRequest]:
        made = special_requests(self.case)
        return [
            one for one in made if not (one.answer and one.answer.result == DeterminationResult.WITHDRAWN)
        ]

    @property
    def may_withdraw(self) -> bool:
        return self.case.is_open

    @cached_property
    def may_appeal(self) -> list[AppealSubject]:
        """What there is to appeal against, and is not under appeal already."""
        case = self.case
        refused = {
            one.kind
            for one in self.special_requests
            if one.answer and one.answer.result != DeterminationResult.GRANTED
        }
        has_grounds = {
            AppealSubject.RESPONSE: has_unappealed_response(case),
            AppealSubject.FEE: RequestKind.FEE_WAIVER in refused or case.invoices.exists(),
            AppealSubject.EXPEDITION: case.is_open and RequestKind.EXPEDITION in refused,
            AppealSubject.DELAY: case.is_open and self._is_late,
        }
        pending = {one.against for one in self.appeals if one.result == AppealResult.PENDING}
        return [subject for subject, holds in has_grounds.items() if holds and subject not in pending]

    @cached_property
    def may_ask_for(self) -> list[RequestKind]:
        in_hand = {
            one.kind
            for one in self.special_requests
            if not one.answer or one.answer.result == DeterminationResult.GRANTED
        }
        offered = [kind for kind in offered_special_requests() if kind not in in_hand]
        return [kind for kind in offered if allows(self.case, MOVE_FOR[kind]) and self._matters(kind)]

    @property
    def _is_late(self) -> bool:
        due_on = None if self.case.clock_is_stopped else self.case.due_on
        if not (due_on and due_on < in_force().today()):
            return False
        return not self.case.appeals.won_after_an_answer_by(due_on).exists()

    def _matters(self, kind: RequestKind) -> bool:
        return self.case.is_open or (kind == RequestKind.FEE_WAIVER and self.case.invoices.exists())


def offered_special_requests() -> list[RequestKind]:
    return list(RequestKind) if Feature.TRACKS.is_on else [RequestKind.FEE_WAIVER]
