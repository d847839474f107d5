"""Whether a matter that was read could have been meant for another with a similar name."""

from collections.abc import Iterator

from directive.engine.names import fold
from directive.engine.policy import Policy
from directive.engine.scope import Cells
from intake.casework.cases.models import Proposal
from intake.casework.cases.quoting import guessed_matter_keys
from intake.casework.cautions.alerts import CautionEvidence

# These stand before a name without being one: the North and the South Ashby quarries are both Ashby.
_QUALIFIERS = frozenset(
    ["the", "north", "south", "east", "west", "upper", "lower", "old", "new", "great", "little"]
)


def lookalikes(proposal: Proposal, policy: Policy) -> Iterator[CautionEvidence]:
    asked = {key for box in proposal.demand for key in box.cells.matters}
    in_doubt = {key for box in proposal.demand if not _is_identified(box.cells) for key in box.cells.matters}
    for pair in proposal.reading.reading.lookalikes:
        ours, theirs = (policy.successor("matters", key) for key in (pair.read, pair.other))
        read, other = (policy.label("matters", key) for key in (pair.read, pair.other))
        if ours in in_doubt and theirs not in asked and not _share_only_their_kind(read, other):
            yield CautionEvidence(f"It was read as “{read}”. Check that it does not mean “{other}”.")


def guessed_matters(proposal: Proposal, policy: Policy) -> Iterator[CautionEvidence]:
    for key in guessed_matter_keys(proposal.reading.reading) if proposal.reused else ():
        yield CautionEvidence(
            f"The request was taken to mean “{policy.label('matters', key)}”. Check that it does."
        )


def _is_identified(cells: Cells) -> bool:
    return bool(cells.documents) and not any(number.is_short for number in cells.documents)


def _share_only_their_kind(one: str, other: str) -> bool:
    """A name leads with what tells it apart. The words after, "county landfill", say what it is."""
    ours, theirs = ([word for word in fold(name).split() if word not in _QUALIFIERS] for name in (one, other))
    shared = set(ours) & set(theirs)
    is_within = shared in (set(ours), set(theirs))
    return bool(shared) and not is_within and ours[0] != theirs[0]
