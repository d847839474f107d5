"""The parts of an erasure that must be worked out row by row. They run inside its transaction."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.db.models import Q, QuerySet

from intake.casework.cases.models import Case, PriorSnapshot, Proposal, StoredReading
from intake.casework.cases.models.reading import READING
from intake.casework.searches.models import CaseFile, Withdrawal, Withholding
from intake.casework.searches.withholding_index import index_of
from intake.office.imports.models import LogRow, Mention, Result
from intake.office.retention.rules import ERASED, LOG_ROWS
from intake.oversight.record.replay import replay
from intake.triage.reading.result import Reading, ReadItem
from priors.models import Prior, Production


def forget_submissions(cases: Sequence[Case]) -> None:
    """A key is a digest of what was sent, by which a copy of that could be tied to the case."""
    for case in cases:
        case.update(submission_key=secrets.token_hex(32))


def unquote_readings(cases: Sequence[Case]) -> None:
    """The scope stays, so every proposal still replays to the same answer."""
    for stored in StoredReading.objects.filter(case__in=cases):
        StoredReading.objects.filter(pk=stored.pk).update(
            content=_unquoted(stored.reading),
            **({"other_content": _unquoted(stored.other)} if stored.other else {}),
        )
    for proposal in Proposal.objects.filter(case__in=cases):
        for item in proposal.line["reading"]["items"]:
            if "limits" in item:
                item["limits"] = [ERASED]
        if not proposal.disposition:
            replayed = {one.field: one.replayed for one in replay(proposal).comparisons}
            proposal.line["reason"] = replayed.get("reason") or ERASED
        Proposal.objects.filter(pk=proposal.pk).update(line=proposal.line)


def drop_unreleased_files(cases: Sequence[Case]) -> None:
    """A file that went out stays, under the name that it went out with."""
    files = CaseFile.objects.filter(case__in=cases)
    withdrawals = list(files.exclude(withdrawal=None).values_list("withdrawal", flat=True))
    _detach_withholdings(cases)
    Withholding.objects.filter(file__in=files.filter(releases=None)).delete()
    files.filter(releases=None).delete()
    Withdrawal.objects.filter(pk__in=withdrawals, was_released=False).delete()
    Withdrawal.objects.filter(pk__in=withdrawals).update(reason=ERASED)
    for pk, name in list(files.values_list("pk", "releases__name")):
        CaseFile.objects.filter(pk=pk).update(name=name)


def _detach_withholdings(cases: Sequence[Case]) -> None:
    """The letter of a later re-release must still say what was withheld in full, and why."""
    for entry in (entry for case in cases for entry in index_of(case)):
        if entry.recorded and not entry.is_redacted:
            Withholding.objects.filter(pk=entry.recorded.pk).update(
                file=None, search=entry.search_id, description=ERASED
            )


def empty_twin_log_rows(cases: Sequence[Case]) -> None:
    """An imported log may list the same request in a row that never became the case."""
    same = Q(fingerprint__in=LogRow.objects.filter(case__in=cases).values("fingerprint"))
    for case in cases:
        names = list(filter(None, [case.reference, case.external_reference]))
        same |= Q(reference__in=names, received=case.received_on)
    empty_log_rows(LogRow.objects.filter(same, case=None, prior=None))


def empty_log_rows(rows: QuerySet[LogRow]) -> None:
    # Listed first, as emptying them changes what they were found by.
    rows = LogRow.objects.filter(pk__in=list(rows.values_list("pk", flat=True)))
    rows.filter(result=Result.OPEN).update(result=Result.ALREADY)
    rows.update(is_waiting=False, read_version=None)
    Mention.objects.filter(row__in=rows).delete()
    LOG_ROWS.apply(rows)


def unquote_priors(made: QuerySet[Production], *, wholly: bool = False) -> list[Prior]:
    """`wholly` takes the title and the location too. The engine reads none of this, so versions stay."""
    blanked = {"requester_org": "", **({"location": ""} if wholly else {})}
    titled = {"subject": ERASED} if wholly else {}
    made.update(**blanked)
    made.exclude(narrowed_to="").update(narrowed_to=ERASED)
    priors = Prior.objects.filter(production__in=made).select_related("production")
    if titled:
        priors.update(**titled)
    for pk, snapshot in list(PriorSnapshot.objects.filter(prior__in=priors).values_list("pk", "content")):
        unquoted = snapshot | blanked | titled | {"narrowed_to": snapshot["narrowed_to"] and ERASED}
        if unquoted != snapshot:
            PriorSnapshot.objects.filter(pk=pk).update(content=unquoted)
    return list(priors)


def _unquoted(reading: Reading) -> Any:
    """Built afresh, so that a field added to a reading later is dropped and not kept unseen."""
    bare = Reading(
        reading.reader,
        _bare_items(reading.items),
        tuple(replace(one, text=ERASED, phrase="", span=None, candidates=()) for one in reading.questions),
        tuple(replace(one, span=None, items=_bare_items(one.items)) for one in reading.referrals),
        reading.confidence,
        lookalikes=reading.lookalikes,
    )
    return READING.dump_python(bare, mode="json")


def _bare_items(items: Sequence[ReadItem]) -> tuple[ReadItem, ...]:
    return tuple(
        ReadItem(item.stated, limits=(ERASED,) if item.limits else (), unknown_matter=item.unknown_matter)
        for item in items
    )
