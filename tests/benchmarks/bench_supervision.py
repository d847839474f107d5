"""The cost of the supervisors' pages, and of marking proposals, at 100,000 decided cases against 1,000.

python -m tests.benchmarks.bench_supervision [CASES]

The cases are copies of three real ones: half new searches, a twentieth overrides, and the rest re-releases
spread over the sample office's priors. With DATABASE_URL it works in a database of its own beside that one.
"""

import os
import sys
import tempfile
from copy import copy
from statistics import median
from time import perf_counter

FOLDER = tempfile.TemporaryDirectory(prefix="foia-bench-")
os.environ |= {"FOIA_DATA_DIR": FOLDER.name, "DJANGO_SETTINGS_MODULE": "foia.settings"}

import django  # noqa: E402

django.setup()

from django.db import connection, transaction  # noqa: E402
from django.test import Client  # noqa: E402

from directive.folder import read_office  # noqa: E402
from foia.accounts.actions import create_user  # noqa: E402
from foia.accounts.models import Role  # noqa: E402
from foia.locations import asset_dir  # noqa: E402
from intake.cases.models import Basis, Case, Decision, State  # noqa: E402
from intake.impact.what_if import what_if  # noqa: E402
from intake.review.actions import list_new_decisions  # noqa: E402
from intake.setup.loading import load_office  # noqa: E402
from priors.models import Prior  # noqa: E402
from tests.support import cases  # noqa: E402
from tests.support.priors import recall  # noqa: E402

SMALL = 1000


def changed(row, **values):
    twin = copy(row)
    vars(twin).update(values)
    return twin


@transaction.atomic
def add_cases(numbers, search, resend, override, priors):
    models = {n: override if n % 20 == 0 else search if n % 2 else resend for n in numbers}
    Case.objects.bulk_create(
        Case(n, f"RQ-{n:04}", submission_key=n, state=State.CLOSED, received_on=cases.RECEIVED)
        for n in numbers
    )
    made = Decision.objects.bulk_create(changed(one, id=None, case_id=n) for n, one in models.items())
    Basis.objects.bulk_create(
        Basis(
            decision=one, prior=priors[one.pk // 2 % len(priors)], version=1, sent_again=one.kind == "confirm"
        )
        for one in made
        if models[one.case_id] is not search
    )


def costs(client, undecided):
    list_new_decisions()
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")

    def page(address):
        def get():
            assert client.get(address).status_code == 200

        return get

    def milliseconds(job):
        started = perf_counter()
        job()
        return 1000 * (perf_counter() - started)

    jobs = {
        "the queue, with 50 marks": page("/"),
        "a case to decide": page(undecided.get_absolute_url()),
        "the review list": page("/review/"),
        "patterns": page("/review/patterns/"),
        "the error rate": page("/review/sample/"),
        "impact, with nothing changed": page("/review/impact/"),
        "a prior's page": page(Prior.objects.get(reference="P-001").get_absolute_url()),
        "the what-if of a recall": lambda: what_if(lambda: recall("P-001")),
    }
    return {name: median(milliseconds(job) for _ in range(5)) for name, job in jobs.items()}


def measure(large):
    load_office(read_office(asset_dir("fixtures") / "offices" / "cascadia"))
    user, client = (
        create_user("admin", cases.PASSWORD, Role.ADMIN, actor=None),
        Client(SERVER_NAME="localhost"),
    )
    client.force_login(user)
    models = (
        cases.confirm_case(cases.proposed_case(cases.quarry_emails(topics=("personnel",))), user),
        cases.confirm_case(cases.proposed_case(), user),
        cases.override_case(cases.partial_case(), user),
        list(Prior.objects.all()),
    )
    undecided = [cases.proposed_case(cases.quarry_emails(record_types=())) for _ in range(50)][-1]
    add_cases(range(undecided.number + 1, SMALL + 1), *models)
    before = costs(client, undecided)
    for first in range(SMALL + 1, large + 1, 5000):
        add_cases(range(first, min(first + 5000, large + 1)), *models)
    print(f"On {connection.display_name}, {large:,} cases against {SMALL:,}")
    for name, after in costs(client, undecided).items():
        print(f"  {name}: {after / before[name]:.1f} times ({before[name]:.0f} to {after:.0f} ms)")


def main(large=100_000):
    name = connection.settings_dict["NAME"]
    connection.settings_dict["TEST"]["NAME"] = str(name) if connection.vendor == "sqlite" else f"{name}_bench"
    connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
    try:
        measure(large)
    finally:
        connection.creation.destroy_test_db(name, verbosity=0)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
