"""The office's fee schedule, and what it makes of some work. Decimals throughout."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from directive import wording
from intake.casework.billing.account import CENT, money

MOST = 1_000_000
Rate = Annotated[Decimal, Field(ge=0, le=MOST, decimal_places=4)]
Hundredths = Annotated[Decimal, Field(ge=0, le=MOST, decimal_places=2)]


class FeeCategory(BaseModel):
    """What one kind of requester pays for. Its free hours and pages replace the schedule's."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    key: str = Field(pattern=r"^[-a-z0-9]{1,50}$")
    name: str = Field(min_length=1, max_length=100)
    pays_search: bool = True
    pays_review: bool = False
    free_search_hours: Hundredths = Decimal(0)
    free_pages: int = Field(default=0, ge=0, le=MOST)
    # It applies until an officer chooses.
    is_default: bool = False

    @property
    def terms(self) -> str:
        hours = f" after {counted(self.free_search_hours, 'free hour')}" if self.free_search_hours else ""
        pages = f" after {counted(Decimal(self.free_pages), 'free page')}" if self.free_pages else ""
        paid = [f"search{hours}"] * self.pays_search + ["review"] * self.pays_review + [f"copies{pages}"]
        return f"Pays for {wording.listed(paid)}"


def counted(quantity: Decimal, unit: str) -> str:
    return f"{quantity.normalize():,f} {unit}{'' if quantity == 1 else 's'}"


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
        return money(self.currency, amount)

    def for_category(self, category: FeeCategory) -> "FeeSchedule":
        return self.model_copy(
            update={
                "search_hour": self.search_hour * category.pays_search,
                "review_hour": self.review_hour * category.pays_review,
                "free_search_hours": category.free_search_hours,
                "free_pages": category.free_pages,
            }
        )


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
    schedule: FeeSchedule,
    search_hours: Decimal,
    review_hours: Decimal,
    pages: int,
    *,
    other_costs: Decimal = Decimal(0),
    percent_waived: int = 0,
) -> Estimate:
    """The hours are those of new work only. Each charge is rounded, so that the letter's lines add up."""
    possible = (
        Charge("Search", "hour", search_hours, schedule.free_search_hours, schedule.search_hour),
        Charge("Review", "hour", review_hours, Decimal(0), schedule.review_hour),
        Charge("Copies", "page", Decimal(pages), Decimal(schedule.free_pages), schedule.page),
    )
    charges = tuple(charge for charge in possible if charge.quantity and charge.rate)
    cost = sum((charge.amount for charge in charges), other_costs)
    left = (cost * (100 - percent_waived) / 100).quantize(CENT, ROUND_HALF_UP)
    return Estimate(charges, cost, Decimal(0) if left < schedule.least_charged else left)
