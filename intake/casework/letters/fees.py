"""The office's fee schedule, and what it makes of some work. Decimals throughout."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

CENT = Decimal("0.01")
MOST = 1_000_000
Rate = Annotated[Decimal, Field(ge=0, le=MOST, decimal_places=4)]
Hundredths = Annotated[Decimal, Field(ge=0, le=MOST, decimal_places=2)]


class FeeSchedule(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    currency: str = Field(default="$", pattern=r"^[$£€]$")
    search_hour: Rate = Decimal(0)
    review_hour: Rate = Decimal(0)
    page: Rate = Decimal(0)
    free_search_hours: Hundredths = Decimal(0)
    free_pages: int = Field(default=0, ge=0, le=MOST)
    # A smaller total costs more to collect than it brings.
    least_charged: Hundredths = Decimal(0)

    def money(self, amount: Decimal) -> str:
        shown = amount.quantize(CENT) if amount == amount.quantize(CENT) else amount.normalize()
        return f"{self.currency}{shown:,f}"


@dataclass(frozen=True)
class Charge:
    name: str
    unit: str
    quantity: Decimal
    free: Decimal
    rate: Decimal

    @property
    def amount(self) -> Decimal:
        return (max(self.quantity - self.free, Decimal(0)) * self.rate).quantize(CENT, ROUND_HALF_UP)


@dataclass(frozen=True)
class Estimate:
    charges: tuple[Charge, ...]
    cost: Decimal
    to_pay: Decimal


def estimate(
    schedule: FeeSchedule, search_hours: Decimal, review_hours: Decimal, pages: int, *, waived: bool
) -> Estimate:
    """The hours are those of new work only. Each charge is rounded, so that the letter's lines add up."""
    possible = (
        Charge("Search", "hour", search_hours, schedule.free_search_hours, schedule.search_hour),
        Charge("Review", "hour", review_hours, Decimal(0), schedule.review_hour),
        Charge("Copies", "page", Decimal(pages), Decimal(schedule.free_pages), schedule.page),
    )
    charges = tuple(charge for charge in possible if charge.quantity and charge.rate)
    cost = sum((charge.amount for charge in charges), Decimal(0))
    return Estimate(charges, cost, Decimal(0) if waived or cost < schedule.least_charged else cost)
