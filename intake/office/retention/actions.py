"""Set the retention period, and erase requesters' details: the one exception to "never edited"."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Lower
from django.utils import timezone

from directive.in_force import in_force
from directive.wording import counted
from foia import storage
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import erase_details, record, writing
from foia.refusal import RefusedError
from intake.casework.arrivals.models import ArrivedFile
from intake.casework.cases.models import Case
from intake.casework.custodians.models import OrderFile
from intake.casework.mailbox.models import IncomingMail, MailAttachment
from intake.casework.searches.models import CaseFile
from intake.office.imports.models import LogImport, LogRow
from intake.office.retention import eligibility, leftovers, names, rewriting
from intake.office.retention.models import MOST_MONTHS, DiscardedFile, Erasure, RetentionPeriod
from intake.office.retention.rules import MAIL, RULES
from intake.oversight.precedents.actions import rebuild_case_entries
from priors.models import Prior, Production

# Every other writer waits for an erasure.
MOST_AT_ONCE = 100
# A file is stored before the row that names it, so one stored this lately may be about to be named.
FRESH = timedelta(minutes=10)


@writing()
def set_period(months: int, *, actor: User) -> None:
    require(actor, Role.ADMIN)
    if not 0 <= months <= MOST_MONTHS:
        raise RefusedError(f"The period must be from 0 to {MOST_MONTHS:,} months.")
    before = RetentionPeriod.objects.values_list("months", flat=True).first()
    if before != months:
        period, _ = RetentionPeriod.objects.update_or_create(defaults={"months": months})
        summary = f"Set the retention period to {period}"
        record("retention.period_set", "office", summary, actor=actor, before=before, after=months)


def require_erasable(cases: Sequence[Case]) -> None:
    if not 1 <= len(cases) <= MOST_AT_ONCE:
        raise RefusedError(f"Choose from 1 to {MOST_AT_ONCE} cases.")
    office, numbers = in_force(), [case.number for case in cases]
    allowed = set(eligibility.erasable(office).filter(pk__in=numbers).values_list("pk", flat=True))
    for case in cases:
        if case.number not in allowed:
            raise RefusedError(f"Nothing was erased. {case} cannot be: {eligibility.why_not(case, office)}.")


@writing()
def erase(
    cases: Sequence[Case],
    *,
    kept: Collection[str] | None = None,
    renamed: Mapping[str, str] | None = None,
    actor: User,
) -> None:
    """All of them, or if any is refused, none.

    `kept` has the keys of the scope names and leftovers that stay; by default, the names that do not seem
    personal. `renamed` has new words for leftovers, in place of those proposed.
    """
    require(actor, Role.ADMIN)
    numbers = [case.number for case in cases]
    cases = list(Case.objects.filter(pk__in=numbers).defer("text").order_by("pk"))
    require_erasable(cases)
    _discard_files(cases)
    _erase_mail(_mail_about(cases))
    left = {case: _erase_names(case, kept, renamed or {}, actor) for case in cases}
    rewriting.empty_twin_log_rows(cases)
    rewriting.drop_unreleased_files(cases)
    for rule in RULES:
        rule.apply(rule.rows(numbers))
    rewriting.forget_submissions(cases)
    rewriting.unquote_readings(cases)
    priors = rewriting.unquote_priors(Production.objects.filter(origins__closing__case__in=cases))
    for subject in [prior.audit_subject for prior in priors] + [case.audit_subject for case in cases]:
        erase_details(subject, actor=actor)
    Erasure.objects.bulk_create(Erasure(case=case, author=actor, names_kept=left[case]) for case in cases)
    rebuild_case_entries(*cases, priors=priors)
    transaction.on_commit(remove_discarded_files, robust=True)
    transaction.on_commit(_empty_write_ahead_log, robust=True)


@writing()
def erase_imported_rows(chosen: Collection[int], *, actor: User) -> int:
    """With every other import's copy of the same requests. Returns how many of the chosen were erased."""
    require(actor, Role.ADMIN)
    picked = eligibility.erasable_rows().filter(pk__in=chosen)
    if not 1 <= (count := picked.count()) <= MOST_AT_ONCE:
        raise RefusedError(f"Tick from 1 to {MOST_AT_ONCE} rows that have not been erased yet.")
    twins = Q(fingerprint__in=picked.exclude(fingerprint="").values("fingerprint"))
    rows = LogRow.objects.filter(Q(pk__in=picked) | twins, case=None)
    if held := eligibility.priors_under_hold().filter(production__priors__log_row__in=rows).first():
        raise RefusedError(f"Nothing was erased. A case under a legal hold rests on {held}.")
    for job in LogImport.objects.filter(rows__in=picked).distinct():
        numbers = list(picked.filter(log_import=job).values_list("number", flat=True))
        record(
            "import.rows_erased",
            job.audit_subject,
            f"Erased {counted(len(numbers), 'row')} of {job}",
            actor=actor,
            after=numbers,
        )
    made = list(Prior.objects.filter(log_row__in=rows))
    rewriting.empty_log_rows(rows)
    for prior in made:
        names.erase_from_imported(prior, actor)
    priors = rewriting.unquote_priors(Production.objects.filter(priors__in=made), wholly=True)
    for prior in priors:
        erase_details(prior.audit_subject, actor=actor)
    rebuild_case_entries(priors=priors)
    transaction.on_commit(_empty_write_ahead_log, robust=True)
    return count


@writing()
def erase_message(mail: IncomingMail, *, actor: User) -> None:
    """For mail that belongs to no case, such as a message sent to the office by mistake."""
    require(actor, Role.ADMIN)
    mail.refresh_from_db()
    if mail.case or mail.is_in_tray:
        raise RefusedError("Only a message that is on no case, and out of the tray, can be erased by itself.")
    if not mail.is_erased:
        _erase_mail(IncomingMail.objects.filter(pk=mail.pk))
        mail.audit("mail.erased", "Erased a message", actor=actor)
        transaction.on_commit(remove_discarded_files, robust=True)
        transaction.on_commit(_empty_write_ahead_log, robust=True)


def _mail_about(cases: Sequence[Case]) -> QuerySet[IncomingMail]:
    """What is filed on them, and what their requesters sent that was set aside."""
    addresses = {case.requester_email.lower() for case in cases} - {""}
    set_aside = Q(case=None, is_in_tray=False, address__in=addresses)
    return IncomingMail.objects.alias(address=Lower("sender_address")).filter(Q(case__in=cases) | set_aside)


def _erase_mail(mail: QuerySet[IncomingMail]) -> None:
    attachments = MailAttachment.objects.filter(mail__in=mail)
    _discard(
        {*mail.values_list("checksum", flat=True), *attachments.values_list("checksum", flat=True)} - {""}
    )
    attachments.delete()
    MAIL.apply(mail)


def _erase_names(case: Case, kept: Collection[str] | None, renamed: Mapping[str, str], actor: User) -> int:
    """Returns how many stay that seem personal."""
    found, remaining = names.names_of(case), list(leftovers.leftovers_of(case))
    if kept is None:
        kept = {one.key for one in found if not one.seems_personal}
    names.erase_from_case(case, [one.name for one in found if one.key not in kept], actor)
    for leftover in remaining:
        if leftover.key not in kept:
            leftovers.rename(leftover, renamed.get(leftover.key) or leftover.proposed)
    stay = sum(one.seems_personal and one.key in kept for one in found)
    return stay + len(list(leftovers.leftovers_of(case)))


@writing()
def remove_discarded_files() -> None:
    """One that another row still names stays."""
    for discarded in DiscardedFile.objects.all():
        path = storage.path_of(discarded.checksum)
        with suppress(FileNotFoundError):
            if not storage.is_in_use(discarded.checksum):
                if path.stat().st_mtime > (timezone.now() - FRESH).timestamp():
                    continue
                path.unlink()
        discarded.delete()


def _discard_files(cases: Sequence[Case]) -> None:
    checksums = {
        *ArrivedFile.objects.filter(case__in=cases).values_list("checksum", flat=True),
        *OrderFile.objects.filter(order__search__case__in=cases).values_list("checksum", flat=True),
        *CaseFile.objects.filter(case__in=cases, releases=None).values_list("checksum", flat=True),
    }
    _discard(checksums)


def _discard(checksums: Collection[str]) -> None:
    DiscardedFile.objects.bulk_create(map(DiscardedFile, checksums), ignore_conflicts=True)


def _empty_write_ahead_log() -> None:
    """SQLite's log still holds the old pages. A long reader, such as a backup, is not waited for."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
            cursor.execute("PRAGMA busy_timeout = 2000")
            try:
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                cursor.execute(f"PRAGMA busy_timeout = {usual}")
