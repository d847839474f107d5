"""Write the office as an office folder: its directive and its prior log, but no case and no user."""

import json
import tempfile
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from directive.clause_text import ClauseText, in_order, write_clauses
from directive.clock_setting import clock_as_json
from directive.in_force import InForce, in_force
from directive.models import Revision
from directive.policy_json import POLICY
from directive.validation import InputError
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import record
from intake.casework.exemptions.folder import export_exemptions
from intake.casework.letters.folder import export_stationery
from priors.models import LogVersion, Prior


def export_office(target: Path, *, actor: User | None) -> int:
    """Returns the number of priors. The folder appears whole or not at all."""
    require(actor, Role.ADMIN)
    try:
        if target.exists() and (not target.is_dir() or any(target.iterdir())):
            raise InputError(f"{target}: it already exists. Name a new or empty folder.")
        target.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target, prefix=".draft-") as draft:
            count = _write_steadily(Path(draft))
            # Without policy.json it is no office folder, so that comes last.
            for path in sorted(Path(draft).iterdir(), key=lambda path: path.name == "policy.json"):
                path.rename(target / path.name)
    except OSError as error:
        raise InputError(f"{target}: {error.strerror}") from None
    record("office.exported", "office", f"Exported the directive and {count:,} priors", actor=actor)
    return count


def _write_steadily(folder: Path) -> int:
    """Officers are not kept waiting: if they change something meanwhile, it is written again."""
    for _ in range(5):
        office, log_version = in_force(), LogVersion.current()
        count = _write(folder, office)
        if (in_force().revision, LogVersion.current()) == (office.revision, log_version):
            return count
    raise InputError("the office kept changing during the export. Try again when it is quieter.")


def _write(folder: Path, office: InForce) -> int:
    clauses = in_order(ClauseText(**clause) for clause in Revision.objects.get(pk=office.revision).clauses)
    (folder / "policy.md").write_text(write_clauses(office.policy.directive, clauses), "utf-8")
    export_stationery(folder)
    export_exemptions(folder)
    rules = json.dumps(_rules(office), ensure_ascii=False, indent=2)
    (folder / "policy.json").write_text(f"{rules}\n", "utf-8")
    count = 0
    with (folder / "priors.json").open("w", encoding="utf-8") as file:
        file.write("[")
        for count, entry in enumerate(_priors(), 1):
            file.write(f"{',' if count > 1 else ''}\n  {json.dumps(entry, ensure_ascii=False)}")
        file.write("\n]\n")
    return count


def _rules(office: InForce) -> dict[str, Any]:
    rules: dict[str, Any] = POLICY.dump_python(office.policy, mode="json", exclude_defaults=True)
    if office.clock:
        rules["clock"] = clock_as_json(office.clock)
    return rules


def _priors() -> Iterator[dict[str, Any]]:
    priors = Prior.objects.select_related("production").order_by("production_id", "pk")
    for _, group in groupby(priors.iterator(2000), lambda prior: prior.production_id):
        boxes = list(group)
        shared = {"production": boxes[0].reference} if len(boxes) > 1 else {}
        yield from (prior.snapshot() | shared for prior in boxes)
