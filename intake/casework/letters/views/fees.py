"""A case's Fees tab: the requester's category, invoices and payments."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.refusal import RefusedError
from foia.ui.forms import refusals_shown_on, render_form
from intake.casework.billing import actions as billing
from intake.casework.billing.account import FeeAccount
from intake.casework.billing.models import Invoice, Payment
from intake.casework.cases.finding import case_to_show
from intake.casework.letters.actions import invoicing
from intake.casework.letters.drafting import occasion_of
from intake.casework.letters.facts.charges import Work, why_no_fee
from intake.casework.letters.fee_categories import category_of
from intake.casework.letters.forms.fees import CategoryChoiceForm, InvoiceForm, PaymentForm, VoidForm
from intake.casework.letters.kinds import LetterKind
from intake.casework.tracks.models import RequestKind
from intake.casework.tracks.queries import latest_request


@for_role(Role.OFFICER)
def account(request: StaffRequest, reference: str) -> HttpResponse:
    case = case_to_show(reference)
    occasion = occasion_of(case)
    form = CategoryChoiceForm(request.POST or None, occasion)

    def choose(values: dict[str, Any]) -> None:
        category = form.categories[values["key"]]
        billing.choose_category(case, category.key, category.name, actor=request.user)

    if form.submit(choose):
        messages.success(request, "Saved. Estimates and invoices already made stay as they were.")
        return redirect("fees", case)
    return render_form(
        request,
        "billing/account.html",
        form,
        case=case,
        account=FeeAccount(case, occasion.fee_schedule.currency),
        category=category_of(occasion),
        choice=case.category_choices.select_related("author").last(),
        waiver=latest_request(case, RequestKind.FEE_WAIVER),
        has_schedule=occasion.stationery.fees is not None,
        why_no_fee=why_no_fee(case),
    )


@for_role(Role.OFFICER)
def new_invoice(request: StaffRequest, reference: str) -> HttpResponse:
    case = case_to_show(reference)
    if reason := why_no_fee(case):
        raise RefusedError(reason)
    occasion = occasion_of(case)
    form = InvoiceForm(request.POST or None, occasion)
    # On opening, what the desk already knows is previewed, if that is enough.
    known = {field.name: field.initial for field in form}
    given = form if form.is_bound else InvoiceForm(known, occasion)
    draft = None
    if given.is_valid():
        values = {name: value for name, value in given.cleaned_data.items() if name != "version"}
        due_on = values.pop("due_on")
        work, previewed = Work(**values), request.POST.get("previewed", "")
        if "record" in request.POST and form.submit(
            lambda _: invoicing.issue_invoice(case, work, due_on, previewed, actor=request.user)
        ):
            messages.success(request, "The invoice is recorded. This letter sends it to the requester.")
            return redirect("write_letter", case, LetterKind.INVOICE)
        draft = invoicing.draft_invoice(occasion, work)
    return render_form(
        request,
        "billing/new_invoice.html",
        form,
        case=case,
        draft=draft,
        account=FeeAccount(case, occasion.fee_schedule.currency),
        waiver=latest_request(case, RequestKind.FEE_WAIVER),
    )


@for_role(Role.OFFICER)
def new_payment(request: StaffRequest, reference: str, is_refund: bool = False) -> HttpResponse:
    case = case_to_show(reference)
    occasion, can_settle = occasion_of(case), not is_refund and invoicing.waits_for_fee(case)
    form = PaymentForm(request.POST or None, occasion, is_refund=is_refund, can_settle=can_settle)

    def receive(values: dict[str, Any]) -> None:
        amount = values.pop("amount")
        invoicing.receive_payment(case, -amount if is_refund else amount, **values, actor=request.user)

    if form.submit(receive):
        messages.success(request, f"The {'refund' if is_refund else 'payment'} is recorded.")
        return redirect("fees", case)
    account = FeeAccount(case, occasion.fee_schedule.currency)
    return render_form(
        request, "billing/new_payment.html", form, case=case, account=account, is_refund=is_refund
    )


@for_role(Role.OFFICER)
def void_invoice(request: StaffRequest, reference: str, number: int) -> HttpResponse:
    return _void(request, get_object_or_404(case_to_show(reference).invoices, number=number))


@for_role(Role.OFFICER)
def void_payment(request: StaffRequest, reference: str, number: int) -> HttpResponse:
    return _void(request, get_object_or_404(case_to_show(reference).payments, pk=number))


def _void(request: StaffRequest, entry: Invoice | Payment) -> HttpResponse:
    form = VoidForm(request.POST or None)
    if form.is_valid():
        with refusals_shown_on(form):
            billing.void(entry, form.cleaned_data["reason"], actor=request.user)
            messages.success(request, "Voided. The requester has not been told.")
            return redirect("fees", entry.case)
    return render_form(request, "billing/void.html", form, case=entry.case, entry=entry)
