"""The office's fee categories, and the one that a requester is in."""

from directive.in_force import InForce
from intake.casework.features.models import Feature
from intake.casework.letters.facts.occasion import Occasion
from intake.casework.letters.fee_law import federal_categories
from intake.casework.letters.fees import FeeCategory
from intake.casework.letters.stationery import Stationery


def categories_of(stationery: Stationery, office: InForce) -> tuple[FeeCategory, ...]:
    if stationery.fee_categories is not None:
        return stationery.fee_categories
    return federal_categories(is_the_law=bool(office.clock and office.clock.key == "us-federal"))


def category_of(occasion: Occasion) -> FeeCategory | None:
    """The officer's choice, or else the default. With neither, the schedule's own allowances apply."""
    categories = categories_of(occasion.stationery, occasion.office)
    choice = occasion.case.category_choices.last()
    if chosen := next((one for one in categories if choice and one.key == choice.key), None):
        return chosen
    return next((one for one in categories if one.is_default), None) if Feature.BILLING.is_on else None
