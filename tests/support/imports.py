"""Import small logs into the sample office, which has no prior about the Harlow Point Marina."""

from django.utils import timezone

from directive.in_force import in_force
from foia import storage
from intake.office.imports.actions import drafting
from intake.office.imports.from_file import import_now
from intake.office.imports.models import LogImport
from intake.office.imports.preview import Corrections, look_at
from intake.office.imports.tasks import work_on_import
from intake.office.imports.verify_form import VerifyForm
from priors.logs import open_log

HEADER = "Request ID,Received,Description,Disposition,Closed\n"
QUARRY = "The Permitting Office's emails about permitting of the Riverside quarry from 2015 to 2016"
MARINA = "Inspection reports for the Harlow Point Marina from 2022 to 2023"


def line(reference="L-1", text=QUARRY, closing="Full grant", received="2025-01-10", closed="2025-02-03"):
    return f'{reference},{received},"{text}",{closing},{closed}\n'


def imported(log, outcomes=None, **options):
    """As the command line does it."""
    opened = open_log(log.encode(), "old.csv")
    mapping = opened.guess(office_date_order="MDY")
    return import_now(
        "old.csv", log.encode(), mapping, opened.read(mapping), outcomes=outcomes or {}, **options
    )


def started(log, actor=None):
    """As the browser leaves it for a worker."""
    preview = look_at(open_log(log.encode(), "old.csv"), Corrections(), in_force().policy)
    job = drafting.add_draft("old.csv", storage.keep([log.encode()]).checksum, preview, actor=actor)
    drafting.start(job, {}, open_as_requests=False, actor=actor)
    return job


def work_through(job):
    """Do the workers' job here and now."""
    while LogImport.objects.filter(pk=job.pk, due_at__lte=timezone.now()).exists():
        work_on_import(job.pk)


def as_posted(form, **changes):
    """What a browser would send for a form, with some fields changed."""
    values = {field.name: field.value() for field in form} | changes
    return {form.add_prefix(name): value for name, value in values.items() if value not in (None, False)}


def verification(prior, **changes):
    return as_posted(VerifyForm(None, prior, in_force()), **changes)
