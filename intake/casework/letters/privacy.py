"""Keep the people who asked before out of a letter."""

import re
from dataclasses import dataclass

from django.db.models import Q

from directive.engine.policy import Policy
from intake.casework.cases.models import Basis, Case
from intake.casework.searches.models import Closing, Origin, Resend
from priors.models import Production

SHORTEST_NAME = 3


@dataclass(frozen=True)
class EarlierRequesters:
    patterns: tuple[re.Pattern[str], ...]

    def named_in(self, text: str) -> list[str]:
        return [found[0] for pattern in self.patterns if (found := pattern.search(text))]

    def hidden_in(self, text: str) -> str:
        for pattern in self.patterns:
            text = pattern.sub("another requester", text)
        return text


def earlier_requesters(case: Case, policy: Policy, own_words: str) -> EarlierRequesters:
    """Less the names that give nobody away: this requester's, a matter's, and any in `own_words`."""
    demand = case.proposal.demand if case.proposal else []
    matters = [policy.terms["matters"].get(key) for box in demand for key in box.cells.matters]
    harmless = "\n".join(
        [case.requester_name, case.requester_org, case.requester_email, policy.office, own_words]
        + [name for matter in matters if matter for name in (matter.label, *matter.aliases)]
    )
    names = sorted({name for name in _names(case) if len(name) >= SHORTEST_NAME}, key=len, reverse=True)
    patterns = (name_pattern(name) for name in names if re.search(r"[^\W_]", name))
    return EarlierRequesters(tuple(pattern for pattern in patterns if not pattern.search(harmless)))


def _names(case: Case) -> list[str]:
    """Of everyone who asked for, or was sent, a production that this case rests on."""
    productions = {
        *Basis.objects.filter(decision__case=case).values_list("prior__production", flat=True),
        *Resend.objects.filter(release__case=case).values_list("production", flat=True),
        *(case.proposal.matches.values_list("prior__production", flat=True) if case.proposal else ()),
    }
    others = Case.objects.filter(
        Q(pk__in=Origin.objects.filter(production__in=productions).values("closing__case"))
        | Q(pk__in=Resend.objects.filter(production__in=productions).values("release__case"))
        | Q(pk__in=Closing.objects.filter(case=case).exclude(repeats=None).values("repeats"))
    ).values_list("requester_name", "requester_org", "requester_email")
    organisations = Production.objects.filter(pk__in=productions).values_list("requester_org", flat=True)
    return [*organisations, *(name for names in others for name in names)]


def name_pattern(name: str) -> re.Pattern[str]:
    """As in prose or in a file's name. A lone word must keep its capitals: a Mr Page is not every page."""
    words = re.findall(r"[^\W_]+", name)
    joined = r"[\W_]{0,3}".join(map(re.escape, words))
    return re.compile(rf"(?<![^\W_]){joined}(?![^\W_])", re.IGNORECASE if len(words) > 1 else 0)
