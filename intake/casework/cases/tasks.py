import logging
from collections.abc import Iterator
from time import perf_counter
from typing import cast

from directive.engine.scope import Axis
from directive.in_force import in_force
from foia.audit.tracing import traced
from foia.celery import app
from intake.casework.cases.actions import leasing
from intake.casework.cases.draft_proposal import LogSearch
from intake.casework.cases.ledger import DatabaseLedger
from intake.casework.cases.models import Case, ConfirmedPhrase
from intake.triage.readers import Readers

log = logging.getLogger(__name__)


@app.task(name="foia.read_case")
def read_case(number: int) -> None:
    """Read a request and reconcile it. Safe to deliver twice, and to kill at any point."""
    case = leasing.claim(number)
    if case is None:
        return
    with traced(case.trace_id):
        try:
            with leasing.holding(case):
                _read(case)
        except Exception:
            log.exception("Attempt %d to read %s failed", case.attempt, case)
            leasing.fail(case)


def _read(case: Case) -> None:
    started, policy = perf_counter(), in_force().policy
    chosen = Readers.from_environment(DatabaseLedger(case)).read(
        case.text,
        case.received_on,
        policy,
        LogSearch(policy),
        examples=_confirmed_phrases(),
        ask_model=case.ask_model,
        trace_id=case.trace_id,
    )
    leasing.finish(case, chosen, perf_counter() - started)
    log.info("Read %s with the %s reader", case, chosen.reading.reader)


def _confirmed_phrases() -> Iterator[tuple[str, Axis, str]]:
    for confirmed in ConfirmedPhrase.objects.order_by("-pk")[:500]:
        yield confirmed.phrase, cast(Axis, confirmed.axis), confirmed.key
