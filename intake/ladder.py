"""Choose which reader's reading stands."""

from dataclasses import dataclass
from datetime import date

from directive.engine.policy import Policy
from intake.assessment import Assessment, FindPriors, assess
from intake.reading.offline import OfflineReader
from intake.reading.result import Reading


@dataclass(frozen=True)
class Climb:
    """The reading that stands, and what follows from it."""

    reading: Reading
    assessment: Assessment


class Ladder:
    @classmethod
    def from_environment(cls) -> "Ladder":
        return cls()

    def climb(self, text: str, received: date, policy: Policy, find_priors: FindPriors) -> Climb:
        reading = OfflineReader().read(text, received, policy)
        return Climb(reading, assess(reading, policy, received, find_priors))
