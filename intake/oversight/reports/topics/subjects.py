from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from directive.engine.policy import Policy
from directive.in_force import InForce
from intake.casework.searches.models import Closing, ClosingKind
from intake.oversight.reports.figures import Figure, Row, Table, count, headlines, share
from intake.oversight.reports.periods import Period

OFTEN = 3
# More topics than this are a sweep, not a subject.
_MOST_TOPICS = 5


def tables(period: Period, office: InForce) -> list[Table]:
    policy, closings = office.policy, Closing.objects.standing().filter(**period.on("case__received_on"))
    repeats = closings.filter(kind=ClosingKind.REPEAT).values("case")
    cases = period.cases().exclude(number__in=repeats)
    asked: dict[str, set[int]] = defaultdict(set)
    proposed = cases.filter(proposal__route="propose").values_list("number", "proposal__line__reading__items")
    for case, items in proposed.iterator():
        for subject in (subject for item in items for subject in _subjects(item, policy)):
            asked[subject].add(case)
    public = closings.filter(outcome__in=policy.reuse.reusable_release_status).exclude(fit_for_anyone=False)
    released = set(public.values_list("case", flat=True))
    often = sorted(
        (one for one in asked if len(asked[one]) >= OFTEN), key=lambda one: (-len(asked[one]), one)
    )
    about_them = set[int]().union(*(asked[subject] for subject in often))
    return [
        headlines(
            {
                "Subjects asked for often": Figure(len(often), about_them),
                "Requests about them": count(about_them),
                "Share of all requests": share(about_them, cases.values_list("number", flat=True)),
            }
        ),
        Table(
            "subjects",
            f"Asked for {OFTEN} or more times",
            "Subject",
            ["Requests", "Already released"],
            [Row(subject, [count(asked[subject]), count(asked[subject] & released)]) for subject in often],
            "A subject is a matter and a topic. A requester's repeat of their own request does not count, "
            "nor does a release that was for one requester only. Check a production's restrictions before "
            "publishing it.",
            chart="bars",
        ),
    ]


def _subjects(item: Mapping[str, Any], policy: Policy) -> Iterator[str]:
    is_sweep = len(item["topics"]) > _MOST_TOPICS or 1 < len(policy.in_use["topics"]) <= len(item["topics"])
    topics = ["any topic"] if is_sweep else [policy.label("topics", key) for key in item["topics"]]
    for matter in item["matters"]:
        if not (is_sweep and matter == policy.default_matter):
            yield from (f"{policy.label('matters', matter)}: {topic}" for topic in topics)
