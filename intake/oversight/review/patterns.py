"""What the latest overrides, verdicts and corrections have in common."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Q

from directive.engine.policy import Policy
from directive.engine.scope import AXES, AXIS_NOUNS
from directive.wording import listed
from intake.casework.cases.models import Basis, Decision, Kind, StoredReading
from intake.casework.decisions.overriding import SENDS_AGAIN
from intake.triage.reading import english
from intake.triage.reading.result import Reading
from intake.triage.reading.words import form_of, root

LATEST = 300
# Two reasons are alike when they share this much of the shorter one, and at least two words.
ALIKE = 0.5


@dataclass(frozen=True)
class Instance:
    reference: str
    words: str = ""


@dataclass(frozen=True)
class Pattern:
    title: str
    instances: tuple[Instance, ...]


def alike_reasons() -> list[Pattern]:
    """Reasons for overriding and for sending back, grouped by the words that they share."""
    decisions = Decision.objects.filter(Q(kind=Kind.OVERRIDE) | Q(verdict__upheld=False)).order_by("-pk")
    rows = decisions.values_list("case__reference", "reason", "verdict__upheld", "verdict__comment")[:LATEST]
    return group_reasons(
        Instance(reference, words)
        for reference, reason, upheld, comment in rows
        for words in (reason, "" if upheld else comment)
        if words
    )


def group_reasons(instances: Iterable[Instance]) -> list[Pattern]:
    groups: list[list[tuple[Instance, dict[str, str]]]] = []
    for instance in instances:
        words = _telling_words(instance.words)
        # Each is held against a group's first, so that a chain of half-alike reasons does not join them all.
        best = max(groups, key=lambda group: _likeness(words, group[0][1]), default=None)
        if best and _likeness(words, best[0][1]) >= ALIKE:
            best.append((instance, words))
        else:
            groups.append([(instance, words)])
    return _repeated(
        (_title([words for _, words in group]), [instance for instance, _ in group]) for group in groups
    )


def doubted_priors() -> list[Pattern]:
    """Priors that officers keep refusing to send, or keep sending against the rules."""
    latest = Decision.objects.filter(kind=Kind.OVERRIDE).order_by("-pk").values("pk")[:LATEST]
    rows = Basis.objects.filter(decision__in=latest).order_by("-pk")
    found = defaultdict(list)
    for prior, sent, reference, reason, proposed, matched in rows.values_list(
        "prior__reference",
        "sent_again",
        "decision__case__reference",
        "decision__reason",
        "decision__proposal__disposition",
        "decision__proposal__line__matched_priors",
    ):
        if sent != (proposed in SENDS_AGAIN and prior in matched):
            title = f"{prior} is sent though not proposed" if sent else f"{prior} is proposed but not sent"
            found[title].append(Instance(reference, reason))
    return _repeated(found.items())


def misreadings(policy: Policy) -> list[Pattern]:
    """What officers keep changing in the reader's readings."""
    by_reader = StoredReading.objects.filter(author=None).exclude(reader="form")
    corrected = StoredReading.objects.filter(author__isnull=False, case__in=by_reader.values("case"))
    newest_first = corrected.select_related("case").only("content", "case__reference").order_by("-pk")
    last_word = {stored.case_id: stored for stored in reversed(newest_first[:LATEST])}
    as_read = {stored.case_id: stored for stored in by_reader.filter(case__in=list(last_word))}
    found = defaultdict(list)
    for number, stored in sorted(last_word.items(), reverse=True):
        for title in _corrections(as_read[number].reading, stored.reading, policy):
            found[title].append(Instance(stored.case.reference))
    return _repeated(found.items())


def _corrections(was: Reading, now: Reading, policy: Policy) -> Iterator[str]:
    for axis in AXES:
        read, meant = was.stated_keys(axis), now.stated_keys(axis)
        for verb, keys in (("misses", meant - read), ("wrongly finds", read - meant)):
            yield from (
                f"The reader {verb} the {AXIS_NOUNS[axis]} “{policy.label(axis, key)}”" for key in keys
            )
    if was.items and _periods(was) != _periods(now):
        yield "The reader gets the period wrong"


def _periods(reading: Reading) -> set[object]:
    return {(item.stated.window_from, item.stated.window_to) for item in reading.items}


def _telling_words(reason: str) -> dict[str, str]:
    """Each as it was written, by its root."""
    small = english.listed("determiners", "prepositions", "grammar")
    words = re.findall(r"\w+(?:['’-]\w+)*", reason[:2_000])
    forms = ((form_of(word.replace("’", "'")), word) for word in words)
    return {root(form): word for form, word in forms if form not in small}


def _likeness(first: dict[str, str], second: dict[str, str]) -> float:
    shared = len(first.keys() & second.keys())
    return (
        shared / min(len(first), len(second))
        if shared > 1 or (shared and first.keys() == second.keys())
        else 0
    )


def _title(reasons: Sequence[dict[str, str]]) -> str:
    counted = Counter(stem for words in reasons for stem in words if stem in reasons[0])
    shared = {stem for stem, count in counted.most_common(4) if count > 1}
    return listed(f"“{word}”" for stem, word in reasons[0].items() if stem in shared)


def _repeated(groups: Iterable[tuple[str, list[Instance]]]) -> list[Pattern]:
    """Those seen in more than one case, the commonest first."""
    patterns = (
        Pattern(title, tuple({one.reference: one for one in instances}.values()))
        for title, instances in groups
    )
    repeated = (pattern for pattern in patterns if len(pattern.instances) > 1)
    return sorted(repeated, key=lambda pattern: (-len(pattern.instances), pattern.title))
