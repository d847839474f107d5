"""Put files on a case, review them and name them. Store each with foia.storage.keep first.

Marking a file releasable does not let it out: that is for intake.casework.searches.gate.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from directive import wording
from directive.in_force import in_force
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import record, writing
from foia.refusal import RefusedError
from foia.storage import Stored
from intake.casework.cases.models import Case
from intake.casework.cases.moves import Move, allows, require_move
from intake.casework.searches.file_names import safe_name
from intake.casework.searches.models import OWN, RELEASABLE, CaseFile, FileStatus, ProductionFile, Search
from intake.casework.searches.outgoing import Outgoing
from priors.models import Production

Review = tuple[FileStatus, Search | None]


def add_file(
    case: Case,
    name: str,
    stored: Stored,
    *,
    actor: User,
    search: Search | None = None,
    status: FileStatus = FileStatus.UNREVIEWED,
) -> CaseFile:
    return add_files(case, [(name, stored)], (status, search), actor=actor)[0]


@writing()
def add_files(
    case: Case, files: Sequence[tuple[str, Stored]], review: Review, *, actor: User
) -> list[CaseFile]:
    """The same file again, from the same search, leads to the one already there, with any new review."""
    require_move(case, Move.CHANGE_FILES, actor)
    (status, search), given = review, dict.fromkeys((safe_name(name), stored) for name, stored in files)
    _check_review(case, review)
    on_case = case.files.filter(search=search, withdrawal=None)
    known = {(file.name, Stored(file.checksum, file.size)): file for file in on_case}
    old = [known[one] for one in given if one in known]
    if status != FileStatus.UNREVIEWED:
        review_files(case, dict.fromkeys(old, review), actor=actor)
    facts = {"case": case, "search": search, "status": status, "added_by": actor}
    new = [CaseFile(name=name, **one._asdict(), **facts) for name, one in given if (name, one) not in known]
    if CaseFile.objects.bulk_create(new, 1000):
        after = {"checksums": [one.checksum for one in new], "status": status, "search": search and search.pk}
        case.audit(
            "case.file_added", f"Added {_named(new)} ({status.label.lower()})", actor=actor, after=after
        )
    return [*old, *new]


def review_file(file: CaseFile, status: FileStatus, search: Search | None, *, actor: User) -> None:
    review_files(file.case, {file: (status, search)}, actor=actor)


@writing()
def review_files(case: Case, reviews: Mapping[CaseFile, Review], *, actor: User) -> None:
    require_move(case, Move.CHANGE_FILES, actor)
    stored = case.files.in_bulk([file.pk for file in reviews])
    released = set(case.files.exclude(releases=None).values_list("pk", flat=True))
    changes: dict[Review, list[CaseFile]] = defaultdict(list)
    for file, (status, search) in reviews.items():
        now = stored[file.pk]
        file.status, file.search_id = now.status, now.search_id
        if (now.status, now.search_id) == (status, search and search.pk):
            continue
        if now.withdrawal_id:
            raise RefusedError(f"{file} has been withdrawn.")
        if status not in RELEASABLE and file.pk in released:
            raise RefusedError(f"{file} has been released. If that was a mistake, withdraw it.")
        changes[status, search].append(file)
    for (status, search), files in changes.items():
        _check_review(case, (status, search))
        before = [{"file": file.pk, "status": file.status, "search": file.search_id} for file in files]
        for file in files:
            file.status, file.search = status, search
        for start in range(0, len(files), 1000):
            some = [file.pk for file in files[start : start + 1000]]
            CaseFile.objects.filter(pk__in=some).update(status=status, search=search)
        summary, after = f"Marked {_named(files)} ({status.label.lower()})", {"search": search and search.pk}
        case.audit(
            "case.file_reviewed", summary, actor=actor, before=before, after=after | {"status": status}
        )


@writing()
def name_files(case: Case, names: Mapping[CaseFile, str], *, actor: User) -> None:
    """The names that they will go out under, to this requester and to later ones."""
    require_move(case, Move.CHANGE_FILES, actor)
    outgoing, chosen = Outgoing(case, in_force().policy), {file: safe_name(names[file]) for file in names}
    if gone := [file for file in chosen if file not in outgoing.unsent_files]:
        raise RefusedError(f"{_named(gone)} is no longer waiting to go out, so nothing was renamed.")
    going = {(name.casefold(), file.checksum) for file, name in (outgoing.unsent_files | chosen).items()}
    going |= {(name.casefold(), checksum) for name, checksum in outgoing.sent_names.items()}
    uses = Counter(name for name, _ in going)
    if twice := next((name for name in chosen.values() if uses[name.casefold()] > 1), ""):
        raise RefusedError(f"Two files would both be called {twice}. Give one of them another name.")
    if changed := [file for file, name in chosen.items() if name != file.release_name]:
        for file in changed:
            file.release_name = chosen[file]
        CaseFile.objects.bulk_update(changed, ["release_name"])
        after = {"names": {file.pk: file.release_name for file in changed}}
        case.audit("case.file_named", f"Chose the name for {_named(changed)}", actor=actor, after=after)


@writing()
def add_production_files(
    production: Production, files: Sequence[tuple[str, Stored]], *, actor: User
) -> list[ProductionFile]:
    """For a production from before the desk. Nobody reviews the files again, so this takes a supervisor."""
    require(actor, Role.SUPERVISOR)
    if origin := production.origins.first():
        raise RefusedError(
            f"These are the files that {origin.closing.case} released. Reopen it to change them."
        )
    known = {(one.name, Stored(one.checksum, one.size)) for one in production.files.filter(withdrawal=None)}
    given = dict.fromkeys((safe_name(name), stored) for name, stored in files)
    new = [
        ProductionFile(production=production, name=name, **one._asdict())
        for name, one in given
        if (name, one) not in known
    ]
    for prior in production.priors.all() if ProductionFile.objects.bulk_create(new, 1000) else ():
        summary, after = f"Stored {_named(new)} with {prior}", {"checksums": [one.checksum for one in new]}
        record("prior.file_added", prior.audit_subject, summary, actor=actor, after=after)
    return new


def _check_review(case: Case, review: Review) -> None:
    status, search = review
    if search and not case.searches.filter(pk=search.pk, state__in=OWN).exists():
        raise RefusedError(f"{case} is not doing that search.")
    if status in RELEASABLE and not allows(case, Move.RELEASE):
        raise RefusedError(f"A file cannot be marked releasable until {case} has been decided.")


def _named(files: Collection[CaseFile | ProductionFile]) -> str:
    names = [file.name for file in files]
    return wording.listed(names) if len(names) <= 3 else f"{len(names):,} files"
