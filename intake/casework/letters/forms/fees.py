"""What an officer fills in for an estimate, and on a case's Fees tab."""

from datetime import timedelta
from decimal import Decimal
from typing import Any

from django import forms
from django.db.models import Sum

from foia.ui.forms import LONGEST_REASON, DateField, lines
from intake.casework.billing.account import CENT, FeeAccount
from intake.casework.billing.actions import LARGEST_AMOUNT
from intake.casework.cases.case_form import VersionedCaseForm
from intake.casework.cases.models import Case
from intake.casework.letters.facts.charges import forfeiting_provision, last_estimate, searches_anew
from intake.casework.letters.facts.occasion import Occasion
from intake.casework.letters.fee_categories import categories_of, category_of
from intake.casework.searches.models import SearchState
from intake.casework.tracks.models import RequestKind
from intake.casework.tracks.queries import latest_request, standing_answer

Fields = dict[str, forms.Field]

DAYS_TO_PAY = 30
_ACCOUNT_CHANGES = ("case.invoiced", "case.payment_recorded", "case.fee_entry_voided")


def estimate_fields(occasion: Occasion) -> Fields:
    case, fields = occasion.case, _work_fields(occasion)
    if not standing_answer(case, RequestKind.FEE_WAIVER):
        fields["waiver"] = _waiver(case)
    if case.is_open:
        fields["wait"] = forms.BooleanField(label="Ask the requester to agree first", required=False)
    return fields


def invoice_letter_fields(occasion: Occasion) -> Fields:
    account = FeeAccount(occasion.case)
    choices = [(one.number, f"{one.reference}, {account.money(one.amount)}") for one in account.invoices]
    return {
        "number": forms.TypedChoiceField(label="Invoice", choices=choices, coerce=int, initial=choices[-1][0])
    }


def _work_fields(occasion: Occasion) -> Fields:
    """They start from what the searches report, and what the last invoice or estimate said."""
    case, fields, category = occasion.case, Fields(), category_of(occasion)
    done = case.searches.filter(state=SearchState.DONE).aggregate(hours=Sum("hours"), pages=Sum("pages"))
    reused = {prior.production for prior in case.decision.reused} if case.decision else set()
    pages = (done["pages"] or 0) + sum(production.pages or 0 for production in reused)
    earlier = case.invoices.standing().values().last() or last_estimate(case)
    if searches_anew(case):
        hours: dict[str, Any] = {"min_value": 0, "max_value": 100_000, "decimal_places": 2}
        reported = None if done["hours"] is None else Decimal(done["hours"]).quantize(CENT)
        fields["search_hours"] = forms.DecimalField(
            label="Hours of new search",
            initial=earlier.get("search_hours") if reported is None else reported,
            help_text="Only for what had not been searched before."
            + ("" if reported is None else f" The searches report {reported.normalize():f}."),
            **hours,
        )
        if category is None or category.pays_review:
            fields["review_hours"] = forms.DecimalField(
                label="Hours of review", required=False, initial=earlier.get("review_hours") or None, **hours
            )
    fields["pages"] = forms.IntegerField(
        label="Pages to copy",
        min_value=0,
        max_value=100_000_000,
        initial=pages or earlier.get("pages", 0),
        help_text="New and reused together.",
    )
    if provision := forfeiting_provision(occasion):
        if category is None:
            fields["is_favoured"] = forms.BooleanField(
                label="The requester is news media, or an educational or non-commercial scientific "
                "institution",
                required=False,
                help_text=f"The response is late, so {provision} bars search fees, "
                "and their copying fees too.",
            )
        fields["is_excused"] = forms.BooleanField(
            label="The delay is excused, so all fees may be charged",
            required=False,
            help_text="Only if a court found exceptional circumstances; or there are unusual "
            "circumstances and over 5,000 pages, notice was given in time, and you discussed narrowing it "
            "or made three attempts to.",
        )
    return fields


def _waiver(case: Case) -> forms.Field:
    """A waiver that was asked for must be answered. One given unasked is offered again."""
    asked = latest_request(case, RequestKind.FEE_WAIVER)
    is_waiting = bool(asked and not asked.answer)
    other = ("refused", "Refused") if is_waiting else ("none", "Not asked for")
    return forms.ChoiceField(
        label="Fee waiver",
        choices=[("granted", "Granted"), other],
        widget=forms.RadioSelect,
        initial="granted" if is_waiting or last_estimate(case).get("waiver") == "granted" else "none",
        help_text="The requester asked for one. This letter records your answer." if is_waiting else "",
    )


def _amount(label: str, least: Decimal, **options: Any) -> forms.Field:
    return forms.DecimalField(
        label=label,
        min_value=least,
        max_value=LARGEST_AMOUNT,
        decimal_places=2,
        error_messages={"invalid": "Enter a number with no currency sign or commas, such as 1250.50."},
        **options,
    )


class CategoryChoiceForm(VersionedCaseForm):
    watches = ("case.fee_category_chosen",)

    def __init__(self, data: Any, occasion: Occasion) -> None:
        now = category_of(occasion)
        super().__init__(data, occasion.case, key=now and now.key)
        self.categories = {one.key: one for one in categories_of(occasion.stationery, occasion.office)}
        self.fields["key"] = forms.ChoiceField(
            label="The requester is in",
            choices=[(key, f"{one.name}: {one.terms.lower()}") for key, one in self.categories.items()],
            widget=forms.RadioSelect,
            error_messages={"required": "Choose a category."},
        )


class InvoiceForm(VersionedCaseForm):
    watches = _ACCOUNT_CHANGES

    def __init__(self, data: Any, occasion: Occasion) -> None:
        earlier = occasion.case.invoices.standing().last()
        super().__init__(data, occasion.case)
        self.fields |= _work_fields(occasion)
        self.fields["other_costs"] = _amount(
            "Other costs (optional)",
            Decimal(0),
            required=False,
            initial=earlier and (earlier.other_costs or None),
        )
        self.fields["other_costs_for"] = forms.CharField(
            label="What the other costs are for",
            help_text="Such as postage, or a disk.",
            max_length=100,
            required=False,
            initial=earlier and earlier.other_costs_for,
        )
        self.fields["due_on"] = DateField(
            label="To be paid by", initial=occasion.today + timedelta(DAYS_TO_PAY)
        )

    def clean(self) -> None:
        if self.cleaned_data.get("other_costs") and self.cleaned_data.get("other_costs_for") == "":
            self.add_error("other_costs_for", "Say what the other costs are for.")


class PaymentForm(VersionedCaseForm):
    watches = _ACCOUNT_CHANGES

    def __init__(self, data: Any, occasion: Occasion, *, is_refund: bool, can_settle: bool) -> None:
        account = FeeAccount(occasion.case, occasion.fee_schedule.currency)
        expected = -account.balance if is_refund else account.balance
        super().__init__(
            data, occasion.case, amount=expected if expected > 0 else None, paid_on=occasion.today
        )
        self.fields["amount"] = _amount(f"Amount ({account.currency})", CENT)
        self.fields["paid_on"] = DateField(label="Refunded on" if is_refund else "Received on")
        self.fields["note"] = forms.CharField(
            label="How it was paid (optional)",
            help_text="Such as a cheque's or a receipt's number. Never a card number.",
            max_length=200,
            required=False,
        )
        if can_settle:
            self.fields["settles"] = forms.BooleanField(
                label="This settles the fee notice on the clock", required=False, initial=True
            )


class VoidForm(forms.Form):
    reason = forms.CharField(
        widget=lines(3), max_length=LONGEST_REASON, error_messages={"required": "Give the reason."}
    )
