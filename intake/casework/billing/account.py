from decimal import Decimal

from intake.casework.cases.models import Case

CENT = Decimal("0.01")


def money(currency: str, amount: Decimal) -> str:
    """To the cent, unless it is a rate with more places."""
    shown = amount.quantize(CENT) if amount == amount.quantize(CENT) else amount.normalize()
    return f"{'-' if shown < 0 else ''}{currency}{abs(shown):,f}"


class FeeAccount:
    """A case's invoices and payments, less those that were voided.

    It is kept in the currency of its first entry. `currency` is for one that has none yet.
    """

    def __init__(self, case: Case, currency: str = "$") -> None:
        self.invoices, self.payments = list(case.invoices.standing()), list(case.payments.standing())
        self.currency = next((one.currency for one in (*self.invoices, *self.payments)), currency)
        self.invoiced = sum((one.amount for one in self.invoices), Decimal(0))
        self.paid = sum((one.amount for one in self.payments), Decimal(0))
        # Negative if the office holds more than it has invoiced.
        self.balance = self.invoiced - self.paid

    def money(self, amount: Decimal) -> str:
        return money(self.currency, amount)
