"""Import a log in this process, start to finish, for the command line."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from directive.in_force import in_force
from directive.validation import InputError
from foia import storage
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.office.imports import closing, running
from intake.office.imports.actions import drafting, leasing, staging
from intake.office.imports.models import LogImport
from intake.office.imports.preview import Preview
from priors import logs
from priors.logs.outcomes import phrase_key


def import_now(
    name: str,
    data: bytes,
    mapping: logs.Mapping,
    contents: logs.Contents,
    *,
    outcomes: Mapping[str, str],
    open_as_requests: bool = False,
    advance: Callable[[int], None] = lambda rows: None,
) -> LogImport:
    """`outcomes` is by closing words. If this is killed, no worker takes it up: it is stopped and cleared."""
    chosen = _checked(outcomes, contents)
    preview = Preview(mapping=mapping, requests=len(contents.rows))
    checksum = storage.keep([data]).checksum
    with writing():
        draft = drafting.add_draft(name, checksum, preview, actor=None)
        drafting.start(draft, chosen, open_as_requests=open_as_requests, attempts=1, actor=None)
        job = leasing.claim(draft.pk)
    if job is None:
        raise leasing.SupersededError(draft)
    try:
        running.import_rows(job, contents, advance)
    except BaseException:
        # The interruption may have come just after it was published.
        with suppress(RefusedError):
            drafting.stop(job, "The command was interrupted.", actor=None)
        while staging.clear_some_leftovers():
            pass
        raise
    with suppress(leasing.SupersededError):
        claimed: LogImport | None = job
        while claimed and leasing.release(claimed) and (claimed := leasing.claim(job.pk)):
            running.follow_up_some(claimed)
    return job


def _checked(outcomes: Mapping[str, str], contents: logs.Contents) -> dict[str, str]:
    allowed = closing.choices(in_force().policy)
    used = {phrase_key(row.closing_words) for row in contents.rows}
    for words, outcome in outcomes.items():
        if outcome not in allowed:
            raise InputError(f"--outcome: {outcome!r} is not one of {', '.join(allowed)}")
        if phrase_key(words) not in used:
            raise InputError(f"--outcome: no row is closed with the words {words!r}")
    return {phrase_key(words): outcome for words, outcome in outcomes.items()}
