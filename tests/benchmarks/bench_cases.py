"""100,000 requests against 1,000: the officers' and supervisors' pages, the reports and the idle sweeps.

Forty cases are worked through the real actions and then copied. One in ten is still open, at both sizes.
"""

from datetime import date, timedelta
from importlib import import_module
from pathlib import Path

from intake.casework.letters.models import Letter
from intake.oversight.impact.what_if import what_if
from intake.oversight.reports.topics import REPORTS
from tests.benchmarks import filling
from tests.benchmarks.harness import growth
from tests.benchmarks.inside import admin, browser, get, open_office
from tests.support import cases, closing
from tests.support.letters import Writing
from tests.support.precedents import index_everything
from tests.support.priors import prior, recall
from tests.support.services import CHECKOUT

SMALL, WORKED = 1000, 40
LETTER = (
    "Dear records officer,\n\n{ask} This follows my request {earlier}.\n\nPlease send the records as "
    "searchable files, and tell me first if the fees will come to more than $25. If you withhold any part, "
    "please cite the exemption that you rely on and release the rest. I can be reached at the address below "
    "if anything in this request is unclear, and I look forward to your reply.\n\nYours faithfully"
)
FLAT = {
    "the queue": "/",
    "the queue of all open cases": "/?tab=open",
    "the queue of closed cases": "/?tab=closed",
    "the page of a case to decide": "/requests/RQ-0038/",
    "the page of a closed case": "/requests/RQ-0001/",
    "the admin's list of audit events": "/admin/audit/event/",
}
OTHERS = {
    "the queue, searched for a common word": "/?tab=all&q=emails",
    "the queue, searched for what it lacks": "/?tab=all&q=zeppelin",
    "the admin's audit events, searched for a case": "/admin/audit/event/?q=case:RQ-0001",
    "the review list": "/review/",
    "patterns of overrides": "/review/patterns/",
    "the error rate": "/review/sample/",
    "impact, with nothing changed": "/review/impact/",
}
CHORES = sorted(".".join(path.parts[-3:-1]) for path in Path(CHECKOUT, "intake").glob("*/*/chores.py"))


def measure(bench):
    desks = bench.desk(FOIA_EMBEDDING_MODEL="off"), bench.desk(FOIA_EMBEDDING_MODEL="off")
    for desk, count in zip(desks, (SMALL, bench.size(100_000, 5000)), strict=True):
        desk.call(fill, count)
    for name, address in FLAT.items():
        yield growth(name, desks, get, address, target=("at most", 1.5))
    for name, address in OTHERS.items():
        yield growth(name, desks, get, address, rounds=3)
    yield growth("the page of a prior that is often reused", desks, prior_page, rounds=3)
    yield growth("the what-if of recalling it", desks, try_recall, rounds=1)
    for slug in REPORTS:
        yield growth(f"the {slug} report, for all time", desks, get, f"/reports/{slug}/", rounds=1)
    yield growth("the annual report", desks, get, "/reports/annual/?year=2026", rounds=1)
    for package in CHORES:
        yield growth(f"an idle sweep of {package}", desks, sweep, package)


def fill(count):
    open_office()
    user = admin()
    for number in range(1, WORKED + 1):
        case = cases.proposed_case(
            item_of(number),
            text=LETTER.format(ask=cases.QUARRY_TEXT, earlier=f"2025-{number:05}"),
            external_reference=f"WEB-2026-{number:05}",
            requester_name=f"Requester {number}",
        )
        Writing(browser(), case, "acknowledgment").press("download")
        if number % 15 == 1:
            cases.override_case(case, user, "NO_REUSE_PRIOR", reason="An earlier search went unrecorded.")
        if number <= 0.9 * WORKED:
            closing.closed(case, user)
    assert Letter.objects.count() == WORKED
    index_everything()
    filling.multiply_cases(count // WORKED)


def item_of(number):
    """A third are new searches, a third partly searched, and a third already searched."""
    month = date(2020 + number // 12, 1 + number % 12, 1)
    if number % 3 == 1:
        return closing.marina_emails(window_from=month, window_to=month + timedelta(27))
    if number % 3 == 2:
        return cases.quarry_emails(window_to=date(2024, 7, 1) + timedelta(number))
    return cases.quarry_emails()


def prior_page():
    get(prior("P-001").get_absolute_url())


def try_recall():
    what_if(lambda: recall("P-001"))


def sweep(package):
    import_module(f"intake.{package}.chores").sweep()
