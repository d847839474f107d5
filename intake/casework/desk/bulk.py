"""Do one thing to many cases. Each case has its own action and event, so one refusal stops no other.

There is no bulk confirm: each proposal needs a person to look at it.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from foia.accounts.models import User
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.casework.cases.actions import opening, rereading
from intake.casework.cases.models import Case
from intake.casework.cases.moves import Move, require_move
from intake.casework.letters import mailing
from intake.casework.letters.actions.issuing import Approval, issue
from intake.casework.letters.drafting import LetterDraft, digest, draft, occasion_of
from intake.casework.letters.kinds import LetterKind
from intake.casework.letters.models import Delivery, Letter

# A mail server that is down takes many seconds to say so, for each letter.
MOST_FAILED_MAILS = 3


@dataclass
class BulkResult:
    done: list[Case] = field(default_factory=list)
    refused: dict[Case, str] = field(default_factory=dict)

    @contextmanager
    def trying(self, case: Case) -> Iterator[None]:
        try:
            yield
        except RefusedError as refusal:
            self.refused[case] = str(refusal)
        else:
            self.done.append(case)


@dataclass(frozen=True)
class Acknowledgment:
    """The office's standard letter for one case, as it would go out."""

    case: Case
    draft: LetterDraft
    by_mail: bool

    @property
    def token(self) -> str:
        return digest(self.draft.digest, self.by_mail)

    @property
    def paper(self) -> dict[str, object]:
        return self.draft.heading | vars(self.draft.wording)


def assign(shown: Mapping[Case, int | None], assignee: User | None, *, actor: User) -> BulkResult:
    """`shown` has the id of the person whose case the queue said it was."""
    result = BulkResult()
    for case, shown_id in shown.items():
        with result.trying(case), writing():
            case.refresh_from_db()
            if case.assignee_id != shown_id and case.assignee != assignee:
                raise RefusedError(f"It went to {case.assignee or 'nobody'} while the queue was open.")
            opening.assign(case, assignee, actor=actor)
    return result


def read_again(cases: Sequence[Case], *, actor: User) -> BulkResult:
    result = BulkResult()
    for case in cases:
        with result.trying(case), writing():
            require_move(case, Move.READ, actor)
            if case.is_being_read:
                raise RefusedError("It is already being read.")
            if case.text and case.proposal and (author := case.proposal.reading.author):
                raise RefusedError(f"{author} corrected its reading. To discard that, use its own page.")
            rereading.read_again(case, actor=actor)
    return result


def draft_acknowledgments(cases: Sequence[Case], author: User) -> tuple[list[Acknowledgment], BulkResult]:
    result, drafts = BulkResult(), []
    for case in cases:
        with result.trying(case):
            drafts.append(_acknowledgment(case, author))
    return drafts, result


def acknowledge(
    cases: Sequence[Case], previewed: Sequence[str], *, actor: User
) -> tuple[list[Letter], BulkResult]:
    """`previewed` has the tokens of the letters that the officer saw. Not for use inside a transaction."""
    result, letters = BulkResult(), list[Letter]()
    for case in cases:
        with result.trying(case):
            one = _acknowledgment(case, actor)
            if one.token not in previewed:
                raise RefusedError("Its letter changed after the preview.")
            if one.by_mail and sum(not letter.has_gone_out for letter in letters) >= MOST_FAILED_MAILS:
                raise RefusedError("It was not tried, as the letters before it could not be sent.")
            approval = Approval(LetterKind.ACKNOWLEDGMENT, {}, one.draft.wording, one.draft.digest)
            letters.append(issue(case, approval, by_mail=one.by_mail, actor=actor)[0])
    return letters, result


def _acknowledgment(case: Case, author: User) -> Acknowledgment:
    if case.letters.filter(kind=LetterKind.ACKNOWLEDGMENT).exclude(delivery=Delivery.FAILED).exists():
        raise RefusedError("It already has an acknowledgment.")
    if case.requester_email and hasattr(case, "form_use"):
        # The letter quotes the request, and anybody can give the form any address.
        raise RefusedError("It came by the public form. Check its address, and write from the case.")
    if not (case.requester_email or case.requester_name or case.requester_org or case.requester_address):
        raise RefusedError("It has no requester to write to. Enter one under Details.")
    written = draft(occasion_of(case), LetterKind.ACKNOWLEDGMENT, {}, author)
    return Acknowledgment(case, written, by_mail=not mailing.why_no_mail(case))
