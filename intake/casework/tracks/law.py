"""What the law of an office's clock says about expedition."""

from collections.abc import Mapping
from dataclasses import dataclass

from directive.in_force import InForce


@dataclass(frozen=True)
class ExpeditionLaw:
    # Calendar days in which to decide, and to tell the requester.
    days: int
    provision: str


# By the key of the regime in directive.clocks.regimes.
EXPEDITION_LAWS: Mapping[str, ExpeditionLaw] = {
    "us-federal": ExpeditionLaw(10, "5 U.S.C. 552(a)(6)(E)(ii)(I)"),
}


def expedition_law(office: InForce) -> ExpeditionLaw | None:
    return EXPEDITION_LAWS.get(office.clock.key) if office.clock else None
