"""Tracks, expedition, waivers, invoices and identity."""

from datetime import timedelta
from decimal import Decimal

from intake.casework.billing.account import FeeAccount
from intake.casework.billing.actions import choose_category
from intake.casework.letters.actions.invoicing import draft_invoice, issue_invoice, receive_payment
from intake.casework.letters.actions.issuing import Approval, issue
from intake.casework.letters.drafting import draft, occasion_of
from intake.casework.letters.facts.charges import Work
from intake.casework.letters.fee_categories import categories_of
from intake.casework.letters.forms.fees import DAYS_TO_PAY
from intake.casework.letters.kinds import LetterKind
from intake.casework.tracks import actions as tracks
from intake.casework.tracks.models import DeterminationResult, RequestKind, Track
from intake.office.demo.stage import Stage, step


@step()
def set_track(stage: Stage, track: str, reason: str) -> None:
    tracks.set_track(stage.case, Track(track), reason, actor=stage.officer)


@step()
def request_special(stage: Stage, kind: str, grounds: str) -> None:
    tracks.record_request(stage.case, RequestKind(kind), stage.case.received_on, grounds, actor=stage.officer)


@step(days=2)
def answer_special(stage: Stage, kind: str, result: str, reason: str = "") -> None:
    tracks.determine(
        stage.case, RequestKind(kind), DeterminationResult(result), stage.today, reason, actor=stage.officer
    )


@step()
def fee_category(stage: Stage, key: str) -> None:
    occasion = occasion_of(stage.case)
    names = {one.key: one.name for one in categories_of(occasion.stationery, occasion.office)}
    choose_category(stage.case, key, names[key], actor=stage.officer)


@step(days=1)
def invoice(stage: Stage, review_hours: str, pages: int) -> None:
    """For the hours that the searches report, with its letter."""
    case, officer = stage.case, stage.officer
    hours = sum((search.hours or Decimal(0) for search in case.searches.all()), Decimal(0))
    work = Work(pages, hours, Decimal(review_hours))
    previewed = draft_invoice(occasion_of(case), work).digest
    made = issue_invoice(case, work, stage.today + timedelta(DAYS_TO_PAY), previewed, actor=officer)
    details = {"number": made.number}
    written = draft(occasion_of(case), LetterKind.INVOICE, details, officer)
    approval = Approval(LetterKind.INVOICE, details, written.wording, written.digest)
    issue(case, approval, by_mail=False, actor=officer)


@step(days=5)
def pay_half(stage: Stage, note: str) -> None:
    half = round(FeeAccount(stage.case).balance / 2, 2)
    receive_payment(stage.case, half, stage.today, note, actor=stage.officer)
