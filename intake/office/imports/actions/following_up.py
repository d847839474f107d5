"""After an import: names become matters, rows are read again, and open rows become requests."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import F

from directive import actions as directive
from directive import wording
from directive.in_force import in_force
from directive.validation import InputError
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import record, writing
from foia.refusal import RefusedError
from intake.casework.cases.actions.opening import Particulars, open_case
from intake.casework.cases.actions.rereading import follow_new_names
from intake.office.imports.actions.leasing import make_due, renew
from intake.office.imports.inference import Inference
from intake.office.imports.models import LogImport, LogRow, Mention, Result, Stage
from intake.office.imports.offers import NameOffer
from intake.office.imports.term_names import MAX_NAME_LENGTH, name_key, term_named, terms_by_name
from priors import actions as priors
from priors.logs.cells import is_placeholder
from priors.models import Prior

REQUESTS_OPENED_AT_ONCE = 100


class Accepted(NamedTuple):
    offer: NameOffer
    # The matter that it is a name of: a new one, or one that the office has.
    label: str
    custodian: str = ""


def mentions(row: LogRow, names: Iterable[str], *, is_stated: bool = False) -> Iterator[Mention]:
    for name in names:
        yield Mention(row=row, name=name[:MAX_NAME_LENGTH], key=name_key(name), is_stated=is_stated)


@writing()
def accept_as_matters(
    accepted: Sequence[Accepted], *, own_custodians: bool = False, actor: User
) -> list[LogImport]:
    """Names with the same label become one matter. Returns the imports that now have rows to read again."""
    require(actor, Role.ADMIN)
    groups: dict[str, list[Accepted]] = defaultdict(list)
    for one in accepted:
        groups[name_key(one.label)].append(one)
    policy, aliases, custodians = in_force().policy, {}, {}
    for key, group in groups.items():
        label = group[0].label
        written = {name_key(name): name for one in group for name in (one.offer.name, *one.offer.codes)}
        others = [name for other_key, name in written.items() if other_key != key]
        holders = list(dict.fromkeys(one.custodian for one in group if one.custodian))
        if len(holders) > 1:
            raise RefusedError(f"“{label}” is given {wording.listed(holders)} as its custodian. Choose one.")
        if matter := term_named(policy, "matters", label):
            if holders:
                raise RefusedError(
                    f"“{label}” is already a matter. Set its custodians under Office, Matters."
                )
            for name in others:
                directive.add_alias("matters", matter, name, actor=actor)
        else:
            aliases[label] = others
            if holders or own_custodians:
                custodians[label] = holders[0] if holders else label
    directive.add_matters(list(aliases), aliases=aliases, custodians=custodians, actor=actor)
    follow_new_names(actor=actor)
    return notice_new_matters()


@writing()
def notice_new_matters() -> list[LogImport]:
    """Set waiting the unverified rows with a name that has become a matter's, wherever that was done."""
    office = in_force()
    known, due = terms_by_name(office.policy, "matters"), []
    for job in LogImport.objects.filter(stage=Stage.DONE).exclude(checked_against=office.revision):
        named = Mention.objects.filter(row__log_import=job)
        keys = [key for key in named.values_list("key", flat=True).distinct() if key in known]
        job.update(checked_against=office.revision)
        settled = named.filter(key__in=keys)
        rows = LogRow.objects.filter(pk__in=settled.values("row_id"), read_version__isnull=False)
        if rows.update(is_waiting=True):
            make_due(job)
            due.append(job)
        settled.delete()
    return due


@writing()
def ask_for_rereading(job: LogImport, *, actor: User) -> int:
    """Have the priors that nobody has changed read again, as after an upgrade, and say how many there are."""
    require(actor, Role.ADMIN)
    job.refresh_from_db()
    if job.stage != Stage.DONE:
        raise RefusedError(f"{job} has not been imported.")
    if count := job.rows.filter(prior__version=F("read_version")).update(is_waiting=True):
        make_due(job)
        record(
            "import.rereading_asked",
            job.audit_subject,
            f"Sent {count:,} rows of {job} to be read again",
            actor=actor,
        )
    return count


@writing()
def adopt_inferences(job: LogImport, inferences: Sequence[tuple[LogRow, Inference | None]]) -> None:
    """A prior that a person has changed, or deleted, since it was read stays as they left it."""
    renew(job)
    for row, inference in inferences:
        prior = Prior.objects.select_related("production").filter(log_row=row).first()
        row.mentions.all().delete()
        if inference and prior and prior.version == row.read_version:
            entry = prior.entry().model_copy(update=inference.entry_fields())
            if "narrowed" in prior.production.restricted and not inference.narrowed_to:
                # Only a person can say that all of it was searched.
                entry.restricted, entry.narrowed_to = (
                    prior.production.restricted,
                    prior.production.narrowed_to,
                )
            row.read_version = priors.change_prior(prior, entry, actor=None).version
            row.doubts = list(inference.doubts)
            Mention.objects.bulk_create(mentions(row, inference.names))
        row.is_waiting = False
        row.save(update_fields=["read_version", "doubts", "is_waiting"])


@writing()
def ask_for_requests(job: LogImport, *, actor: User) -> int:
    """Have the rows that are still open come in as requests, and say how many there are."""
    require(actor, Role.ADMIN)
    job.refresh_from_db()
    if job.stage != Stage.DONE:
        raise RefusedError(f"{job} has not been imported.")
    if count := job.rows.filter(result=Result.OPEN).update(is_waiting=True):
        make_due(job)
        summary = f"Asked for the {count:,} open rows of {job} as requests"
        record("import.requests_asked", job.audit_subject, summary, actor=actor)
    return count


@writing()
def open_waiting(job: LogImport) -> None:
    renew(job)
    for row in job.rows.filter(is_waiting=True, result=Result.OPEN).order_by("pk")[:REQUESTS_OPENED_AT_ONCE]:
        closed = LogRow.objects.history().filter(result__in=[Result.PRIOR, Result.NO_SEARCH], pk__gt=row.pk)
        since = closed.filter(fingerprint=row.fingerprint).first()
        if since:
            row.result, row.cause = (
                Result.ALREADY,
                f"imported since, as {since.prior or since.get_result_display().lower()}",
            )
        elif row.received is None:
            row.result, row.cause = Result.REFUSED, "still open, but a request needs its date of receipt"
        else:
            _open(row, row.received)
        if row.result != Result.REFUSED:
            row.text = row.requester = row.organisation = ""
        row.is_waiting = False
        row.save()


def _open(row: LogRow, received: date) -> None:
    particulars = Particulars(
        received_on=received,
        external_reference=row.reference,
        requester_name=row.requester,
        requester_org=row.organisation,
    )
    is_described = not is_placeholder(row.text)
    try:
        case, is_new = open_case(
            row.text if is_described else "",
            particulars,
            problem="" if is_described else "The log gives no description of this request.",
            submission=f"log row {row.fingerprint}",
            numbered=row.reference,
            actor=None,
        )
    except (InputError, RefusedError) as error:
        row.result, row.cause = Result.REFUSED, str(error)
        return
    row.case = case
    row.result, row.cause = (
        (Result.REQUEST, "") if is_new else (Result.ALREADY, f"imported before, as {case}")
    )
    if is_new:
        summary = f"Came from row {row.numbers} of the log {row.log_import}"
        case.audit("case.imported", summary, actor=row.log_import.author)
