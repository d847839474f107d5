"""Release files to the requester, in as many instalments as it takes."""

from directive import wording
from directive.in_force import in_force
from foia.accounts.models import User
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.casework.cases.models import Case
from intake.casework.cases.moves import Move, require_move
from intake.casework.searches import gate
from intake.casework.searches.models import Channel, Release, ReleasedFile, Resend
from intake.casework.searches.outgoing import Outgoing


def release(case: Case, shown: str, *, actor: User) -> Release:
    """Release all that is ready. `shown` is the token of the Outgoing that the officer saw."""
    check_stored_files(case, shown, actor)
    with writing():
        outgoing = still_true(case, shown, actor)
        if outgoing.is_empty:
            held = " A consultation holds the rest back." if outgoing.consultations else ""
            raise RefusedError(f"Nothing is ready to be released.{held}")
        return write_release(outgoing, actor)


def check_stored_files(case: Case, shown: str, actor: User) -> None:
    """Reads every byte, so it is done before other writers are kept waiting."""
    gate.prepare(still_true(case, shown, actor).members)


def still_true(case: Case, shown: str, actor: User) -> Outgoing:
    """What the officer saw, provided that all of it may still go out."""
    require_move(case, Move.RELEASE, actor)
    outgoing = Outgoing(case, in_force().policy)
    if outgoing.stale:
        raise RefusedError(f"{' '.join(outgoing.stale)} Nothing went out. Decide {case} again.")
    if outgoing.token != shown:
        raise RefusedError("The searches or the files changed while this page was open. Check them again.")
    return outgoing


def write_release(outgoing: Outgoing, actor: User) -> Release:
    case = outgoing.case
    # The gate knows a file by its content. Names, and productions kept elsewhere, are checked here.
    if outgoing.needs_sign_off:
        raise RefusedError("Nothing went out. A second person must sign off this release first.")
    address = case.requester_email or " ".join(case.requester_address.split())
    made = Release.objects.create(
        case=case,
        number=case.releases.count() + 1,
        author=actor,
        recipient=", ".join(filter(None, (case.requester_name, case.requester_org, address))),
    )
    gate.let_out(
        outgoing.members, Channel.RELEASE, case=case, actor=actor, recipient=made.recipient, release=made
    )
    files = [
        ReleasedFile(release=made, case_file=file, name=name, checksum=file.checksum, size=file.size)
        for file, name in outgoing.unsent_files.items()
    ]
    for reuse in outgoing.unsent_reuses:
        production = reuse.production
        resend = Resend.objects.create(release=made, production=production, restricted=production.restricted)
        files += (
            ReleasedFile(release=made, resend=resend, name=file.name, checksum=file.checksum, size=file.size)
            for file in reuse.files
        )
    ReleasedFile.objects.bulk_create(files, 1000)
    reused = [prior.reference for reuse in outgoing.unsent_reuses for prior in reuse.priors]
    parts = [wording.counted(len(files), "file")] if files else []
    parts += [f"sending {wording.listed(reused, 5)} again"] if reused else []
    after = {"release": made.number, "reused": reused, "checksums": [file.checksum for file in files]}
    case.audit("case.released", f"{made}: {', '.join(parts)}", actor=actor, after=after)
    return made
