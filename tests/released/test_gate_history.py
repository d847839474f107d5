"""The migrations that fill the gate's tables arrive at what the gate itself would have written."""

from importlib import import_module

from django.apps import apps
from django.urls import reverse

from foia import storage
from intake.casework.searches.actions.withdrawing import recall, withdraw_file
from intake.casework.searches.models import Disclosure, ProductionFile
from tests.support.cases import proposed_case
from tests.support.closing import closed, marina_case, marina_emails, priors_of
from tests.support.letters import REQUESTER, Writing
from tests.support.mail_server import mail_server


def history():
    disclosed = Disclosure.objects.values_list(
        "case", "channel", "recipient", "author", "release", "files__checksum"
    )
    spared = ProductionFile.objects.filter(is_spared=True, withdrawal=None).values_list("name", flat=True)
    return set(disclosed), set(spared), set(storage.unclaimed_folder().iterdir())


def test_releases_emails_exports_and_recalls_are_carried_over(office, officer, settings, signed_in):
    first = closed(proposed_case(marina_emails(), **REQUESTER), officer, {"slip.txt": b"1", "fine.txt": b"2"})
    other = closed(marina_case(record_types=("memo",)), officer, {"bad.txt": b"3", "worse.txt": b"4"})
    client = signed_in(officer)
    with mail_server(settings):
        Writing(client, first, "final_response").press("send")
    client.get(reverse("download_record", args=[first]))
    recall(priors_of(other)[0].production, "All wrong", actor=officer)
    for file in (first.files.get(name="slip.txt"), other.files.get(name="worse.txt")):
        withdraw_file(file, "A home address", actor=officer)
    written = history()
    assert ({row[1] for row in written[0]}, written[1]) == ({"release", "letter", "record"}, {"fine.txt"})

    Disclosure.objects.all().delete()
    ProductionFile.objects.update(is_spared=False)
    for mark in written[2]:
        mark.unlink()
    for name in ("searches.migrations.0004_earlier_history", "letters.migrations.0003_earlier_enclosures"):
        for operation in import_module(f"intake.casework.{name}").Migration.operations:
            operation.code(apps, None)
    assert history() == written
