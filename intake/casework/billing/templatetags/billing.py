from decimal import Decimal

from django import template

from intake.casework.billing import account
from intake.casework.cases.models import Case

register = template.Library()


@register.filter
def money(amount: Decimal, currency: str) -> str:
    return account.money(currency, amount)


@register.filter
def account_of(case: Case) -> account.FeeAccount:
    return account.FeeAccount(case)
