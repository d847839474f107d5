"""After an import: names become matters, rows are read again, and open rows become requests."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from directive import actions as directive
from directive.in_force import in_force
from directive.validation import InputError
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import record, writing
from foia.refusal import RefusedError
from intake.casework.cases.actions.opening import Particulars, open_case
from intake.office.imports.actions.leasing import make_due, renew
from intake.office.imports.inference import Inference
from intake.office.imports.models import LogImport, LogRow, Mention, Result, Stage
from intake.office.imports.offers import Offer
from intake.office.imports.term_names import MAX_NAME_LENGTH, name_key, terms_by_name
from priors import actions as priors
from priors.logs.cells import is_placeholder
from priors.models import Prior

REQUESTS_OPENED_AT_ONCE = 100


def mentions(row: LogRow, names: Iterable[str]) -> Iterator[Mention]:
    # Of the rows refused as they are planned, only those with scope columns bring names.
    is_stated = row.result == Result.REFUSED
    for name in names:
        yield Mention(row=row, name=name[:MAX_NAME_LENGTH], key=name_key(name), is_stated=is_stated)


@writing()
def accept_as_matters(offers: Sequence[Offer], *, actor: User) -> list[LogImport]:
    """Returns the imports that now have rows to read again."""
    require(actor, Role.ADMIN)
    aliases = {offer.name: offer.codes for offer in offers}
    directive.add_matters(list(aliases), aliases=aliases, actor=actor)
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
def adopt_inferences(job: LogImport, inferences: Sequence[tuple[LogRow, Inference | None]]) -> None:
    """A prior that a person has changed, or deleted, since it was read stays as they left it."""
    renew(job)
    for row, inference in inferences:
        prior = Prior.objects.select_related("production").filter(log_row=row).first()
        row.mentions.all().delete()
        if inference and prior and prior.version == row.read_version:
            entry = prior.entry().model_copy(update=inference.entry_fields())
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
        closed_since = Prior.objects.filter(log_row__fingerprint=row.fingerprint).first()
        if closed_since:
            row.result, row.cause = Result.ALREADY, f"imported since, as {closed_since}"
        elif row.received is None:
            row.result, row.cause = Result.REFUSED, "still open, but a request needs its date of receipt"
        else:
            _open(row, row.received)
        row.is_waiting, row.requester, row.organisation = False, "", ""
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
            actor=None,
        )
    except (InputError, RefusedError) as error:
        row.result, row.cause = Result.REFUSED, str(error)
        return
    row.case, row.text = case, ""
    row.result, row.cause = (
        (Result.REQUEST, "") if is_new else (Result.ALREADY, f"imported before, as {case}")
    )
    if is_new:
        summary = f"Came from row {row.numbers} of the log {row.log_import}"
        case.audit("case.imported", summary, actor=row.log_import.author)
