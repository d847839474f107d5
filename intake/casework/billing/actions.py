"""Keep a case's account. What an invoice comes to is worked out in intake.casework.letters."""

from datetime import date
from decimal import Decimal
from typing import Any

from directive import wording
from directive.in_force import in_force
from foia.accounts.models import User
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.casework.billing.account import FeeAccount, money
from intake.casework.billing.models import Invoice, Payment
from intake.casework.cases.actions.clock import require_day_of_case
from intake.casework.cases.models import Case
from intake.casework.cases.moves import Move, require_move

LARGEST_AMOUNT = Decimal(1_000_000_000)


@writing()
def choose_category(case: Case, key: str, name: str, *, actor: User) -> None:
    require_move(case, Move.CHANGE_FEES, actor)
    before = case.category_choices.last()
    if before is None or before.key != key:
        case.category_choices.create(key=key, name=name, author=actor)
        summary = f"Fee category: {name}"
        case.audit("case.fee_category_chosen", summary, actor=actor, before=before and before.key, after=key)


@writing()
def record_invoice(
    case: Case, amount: Decimal, currency: str, due_on: date, *, actor: User, **work: Any
) -> Invoice:
    """`work` is the fields of Invoice that say what it is for."""
    require_move(case, Move.CHANGE_FEES, actor)
    today = max(in_force().today(), case.received_on)
    if due_on < today:
        raise RefusedError(f"{wording.day(due_on)} has passed. Give today or a later day for payment.")
    if (kept_in := FeeAccount(case, currency).currency) != currency:
        raise RefusedError(f"This account is in {kept_in}, and the fee schedule is now in {currency}.")
    if not 0 < amount <= LARGEST_AMOUNT:
        raise RefusedError(f"An invoice must be for more than nothing, and at most {LARGEST_AMOUNT:,}.")
    invoice = case.invoices.create(
        number=case.invoices.count() + 1,
        amount=amount,
        currency=currency,
        issued_on=today,
        due_on=due_on,
        author=actor,
        **work,
    )
    summary = f"{invoice} for {money(currency, amount)}, due on {wording.day(due_on)}"
    case.audit("case.invoiced", summary, actor=actor, after={"invoice": invoice.number, "amount": amount})
    return invoice


@writing()
def record_payment(
    case: Case, amount: Decimal, paid_on: date, note: str = "", *, currency: str = "$", actor: User
) -> Payment:
    """A negative amount is a refund. `currency` counts only for an account's first entry."""
    require_move(case, Move.CHANGE_FEES, actor)
    require_day_of_case(case, paid_on)
    account = FeeAccount(case, currency)
    if account.paid + amount < 0:
        raise RefusedError(f"A refund cannot be more than was paid, which is {account.money(account.paid)}.")
    payment = case.payments.create(
        amount=amount, currency=account.currency, paid_on=paid_on, note=note, author=actor
    )
    summary = f"{payment} of {account.money(abs(amount))}, on {wording.day(paid_on)}"
    after = {"payment": payment.pk, "amount": amount, "reason": note}
    case.audit("case.payment_recorded", summary, actor=actor, after=after)
    return payment


@writing()
def void(entry: Invoice | Payment, reason: str, *, actor: User) -> None:
    """For a mistake. It stays on the account, and no longer counts."""
    case = entry.case
    require_move(case, Move.CHANGE_FEES, actor)
    entry.refresh_from_db()
    account = FeeAccount(case)
    if entry.voided_on:
        raise RefusedError(f"{entry.voided_by} has already voided it.")
    if not reason.strip():
        raise RefusedError("Give the reason.")
    if isinstance(entry, Invoice) and entry != account.invoices[-1]:
        raise RefusedError(f"{account.invoices[-1]} takes this one into account, so void that first.")
    if isinstance(entry, Payment) and entry.amount > account.paid:
        raise RefusedError("Some of it was refunded, so void the refund first.")
    entry.update(voided_on=in_force().today(), voided_by=actor, void_reason=reason)
    summary = f"Voided: {entry}, {money(entry.currency, abs(entry.amount))}"
    case.audit("case.fee_entry_voided", summary, actor=actor, after={"reason": reason})
