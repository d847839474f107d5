"""Erase subjects, document numbers, people and search terms from a case and from what it left in the log.

In a case each gives way to a stand-in, the same one throughout, so that its proposals still replay.
A prior loses the name, and is then narrowed: an empty list would mean everyone.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet

from directive.engine.names import Name, fold
from directive.engine.scope import NAME_LISTS, NAME_NOUNS, NameList
from directive.priors_json import UNKNOWN_MATTER
from foia.accounts.models import User
from intake.casework.cases.models import Case, MatchedPrior, PriorSnapshot, Proposal
from intake.casework.identity.status import is_for_requester_alone
from intake.casework.searches.models import SearchMatter
from intake.office.retention.rules import ERASED, RULES
from priors.actions import change_prior
from priors.models import Prior, name_digest

_LISTS: Mapping[str, NameList] = {kind: kind for kind in NAME_LISTS} | {"residual_subjects": "subjects"}


@dataclass(frozen=True)
class ScopeName:
    case: Case
    name: Name
    kind: NameList
    # It is erased unless the admin says otherwise.
    seems_personal: bool

    @property
    def key(self) -> str:
        return f"{self.case.number}{name_digest(self.name)}"

    @property
    def noun(self) -> str:
        return NAME_NOUNS[self.kind]


def names_of(case: Case) -> list[ScopeName]:
    """Those of any of its readings, decisions, searches and priors."""
    stored = [
        value for rule in RULES if rule.scopes for value in rule.rows([case.number]).values_list(*rule.scopes)
    ]
    stored += priors_made_by(case).values(*NAME_LISTS)
    kinds: dict[Name, set[NameList]] = {}
    for kind, name in _names_in(stored):
        kinds.setdefault(name, set()).add(kind)
    is_about_them = _is_about_the_requester(case)
    return [
        ScopeName(
            case,
            name,
            min(used, key=NAME_LISTS.index),
            is_about_them or not used.isdisjoint(("people", "keywords")) or _points_to_requester(name, case),
        )
        for name, used in sorted(kinds.items())
    ]


def priors_made_by(case: Case) -> QuerySet[Prior]:
    return Prior.objects.filter(production__origins__closing__case=case).distinct()


def erase_from_case(case: Case, erased: Collection[Name], actor: User) -> None:
    if not erased:
        return
    stand_ins = _stand_ins(erased, str(case.number))
    for rule in (rule for rule in RULES if rule.scopes):
        for pk, *values in list(rule.rows([case.number]).values_list("pk", *rule.scopes)):
            changed = {
                column: _replaced(value, stand_ins)
                for column, value in zip(rule.scopes, values, strict=True)
                if value
            }
            rule.model._base_manager.filter(pk=pk).update(**changed)
    SearchMatter.objects.filter(search__case=case, key__in=list(map(name_digest, erased))).delete()
    made = list(priors_made_by(case))
    _erase_from_snapshots(stand_ins, made, Proposal.objects.filter(case=case))
    for prior in made:
        _erase_from_prior(prior, erased, actor)


def erase_from_imported(prior: Prior, actor: User) -> None:
    """All of its names, as they were read from words that are being erased."""
    stored = [prior.snapshot(), *prior.snapshots.values_list("content", flat=True)]
    erased = {name for _, name in _names_in(stored)}
    _erase_from_snapshots(_stand_ins(erased, f"0-{prior.pk}"), [prior], Proposal.objects.none())
    _erase_from_prior(prior, erased, actor)


def _stand_ins(erased: Collection[Name], owner: str) -> dict[Name, str]:
    """A short identifier is matched by other rules, so its stand-in is short too."""
    return {
        name: f"[#{number}]" if name.is_short else f"[erased {owner}-{number}]"
        for number, name in enumerate(sorted(erased), 1)
    }


def _erase_from_prior(prior: Prior, erased: Collection[Name], actor: User) -> None:
    entry = Prior.objects.get(pk=prior.pk).entry()
    left: dict[str, list[str]] = {
        kind: [one for one in getattr(entry, kind) if Name.of(one) not in erased] for kind in NAME_LISTS
    }
    if all(left[kind] == getattr(entry, kind) for kind in NAME_LISTS):
        return
    changes = {
        "subject": _masked(entry.subject, erased),
        "matters": entry.matters or ([] if left["subjects"] else [UNKNOWN_MATTER]),
        "complete": entry.complete and bool(left["documents"]),
        "restricted": list(dict.fromkeys([*entry.restricted, "narrowed"])),
        "narrowed_to": ERASED,
    }
    change_prior(prior, entry.model_copy(update={**left, **changes}), actor=actor)


def _erase_from_snapshots(stand_ins: Mapping[Name, str], made: list[Prior], own: QuerySet[Proposal]) -> None:
    """A snapshot is shared. Another case that asked for the same name needs that one, to replay."""
    held_back = Proposal.held_back.through.objects
    own_matches, own_held = MatchedPrior.objects.filter(proposal__in=own), held_back.filter(proposal__in=own)
    reached = (
        Q(prior__in=made)
        | Q(pk__in=own_matches.values("prior_snapshot"))
        | Q(pk__in=own_held.values("priorsnapshot"))
    )
    for snapshot in list(PriorSnapshot.objects.filter(reached)):
        bare = _bare_snapshot(snapshot, stand_ins)
        if bare == snapshot.content:
            continue
        users = Proposal.objects.filter(Q(matches__prior_snapshot=snapshot) | Q(held_back=snapshot))
        needed = {name for _, name in _names_in(list(users.exclude(pk__in=own).values_list("line")))}
        shared = _bare_snapshot(snapshot, {name: stand_ins[name] for name in stand_ins.keys() - needed})
        PriorSnapshot.objects.filter(pk=snapshot.pk).update(content=shared)
        if shared == bare:
            continue
        copy = PriorSnapshot.objects.create(prior_id=snapshot.prior_id, content=bare)
        own_matches.filter(prior_snapshot=snapshot).update(prior_snapshot=copy)
        own_held.filter(priorsnapshot=snapshot).update(priorsnapshot=copy)


def _bare_snapshot(snapshot: PriorSnapshot, stand_ins: Mapping[Name, str]) -> dict[str, Any]:
    content: dict[str, Any] = _replaced(snapshot.content, stand_ins)
    return (
        content
        if content == snapshot.content
        else content | {"subject": _masked(content["subject"], stand_ins)}
    )


def _names_in(value: Any) -> Iterator[tuple[NameList, Name]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from ((_LISTS[key], Name.of(name)) for name in inner) if key in _LISTS else _names_in(inner)
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from _names_in(inner)


def _replaced(value: Any, stand_ins: Mapping[Name, str]) -> Any:
    if isinstance(value, dict):
        return {
            key: [stand_ins.get(Name.of(name), name) for name in inner]
            if key in _LISTS
            else _replaced(inner, stand_ins)
            for key, inner in value.items()
        }
    return [_replaced(inner, stand_ins) for inner in value] if isinstance(value, list) else value


def _masked(title: str, erased: Collection[Name]) -> str:
    spellings = sorted(
        (part for name in erased for part in ([name.written], name.key.split())),
        key=lambda parts: -len("".join(parts)),
    )
    pattern = "|".join(r"[\W_]*".join(map(re.escape, parts)) for parts in spellings)
    return re.sub(rf"(?<!\w)(?:{pattern})(?!\w)", ERASED, title, flags=re.IGNORECASE)


def _is_about_the_requester(case: Case) -> bool:
    asked = {question.kind for stored in case.readings.all() for question in stored.reading.questions}
    return is_for_requester_alone(case) or not asked.isdisjoint(("own_records", "private_name"))


def _points_to_requester(name: Name, case: Case) -> bool:
    """Or to somebody's home: a street address begins with a number."""
    own_words = {word for word in fold(case.requester_name).split() if len(word) > 2}
    details = [
        f" {fold(one)} " for one in (case.requester_org, case.requester_address, case.requester_email) if one
    ]
    is_a_detail = any(f" {name.key} " in detail or detail in f" {name.key} " for detail in details)
    return (
        is_a_detail
        or not own_words.isdisjoint(name.key.split())
        or bool(re.match(r"\d+\w? +[^\W\d]{3}", name.written))
    )
