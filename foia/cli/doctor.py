from argparse import ArgumentParser, Namespace

from foia.cli.site import require_migrated
from foia.ops import checkup
from priors.actions import reindex

# Each of the first two is needed by the next, and both by those that read the tables.
FOUNDATIONS = (checkup.database, checkup.migrations)
READING_THE_TABLES = (
    checkup.mailbox,
    checkup.single_sign_on,
    checkup.stored_files,
    checkup.coverage_index,
    checkup.audit_trail,
)
SERVICES = (
    checkup.broker,
    checkup.worker,
    checkup.model_server,
    checkup.embedding_model,
    checkup.mail,
    checkup.file_storage,
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--reindex", action="store_true", help="first mend the coverage index")


def run(options: Namespace) -> int:
    if options.reindex:
        require_migrated()
        reindex()
    has_tables = True
    for check in FOUNDATIONS:
        has_tables = _report(check, possible=has_tables)
    passed = [_report(check) for check in SERVICES]
    passed += [_report(check, possible=has_tables) for check in READING_THE_TABLES]
    return int(not all(passed))


def _report(check: checkup.Check, *, possible: bool = True) -> bool:
    try:
        verdict, finding = (
            ("ok", check()) if possible else ("--", "not checked, as the database is not ready")
        )
    except checkup.UnwellError as error:
        verdict, finding = "FAIL", str(error)
    print(f"{verdict:<5}{check.__name__.replace('_', ' '):<17}{finding}", flush=True)
    return verdict == "ok"
