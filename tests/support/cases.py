"""Cases on the sample office, whose P-001 covers the quarry's permitting email from 2023 to mid-2024."""

from datetime import date

from directive.engine.reconcile import Disposition
from directive.engine.scope import Item
from directive.in_force import in_force
from intake.casework.cases.actions.opening import Particulars, open_case
from intake.casework.cases.tasks import read_case
from intake.casework.cautions.marking import mark_of
from intake.casework.decisions.actions import confirm, override
from intake.triage.reading.result import Reading, ReadItem
from priors.models import Prior

PASSWORD = "correct horse battery"
RECEIVED = date(2026, 3, 4)
QUARRY_TEXT = (
    "Please send the Permitting Office's emails about permitting of the Riverside quarry, "
    "from January 1, 2023 to December 31, 2025."
)


def quarry_emails(**changes):
    """Already searched, as it stands. With a later `window_to` it is partly searched."""
    stated = {
        "matters": ("riverside-quarry",),
        "topics": ("permitting",),
        "custodians": ("Permitting Office",),
        "record_types": ("email",),
        "window_from": date(2023, 1, 1),
        "window_to": date(2024, 6, 30),
    }
    return Item(**stated | changes)


def proposed_case(*items, actor=None, text="", received_on=RECEIVED, **particulars):
    """A case with a proposal, made from stated items so that no reader is involved."""
    scope = Reading("form", tuple(ReadItem(item) for item in items or [quarry_emails()]))
    return open_case(text, Particulars(received_on=received_on, **particulars), scope=scope, actor=actor)[0]


def partial_case(**options):
    return proposed_case(quarry_emails(window_to=date(2025, 12, 31)), **options)


def unread_case(text=QUARRY_TEXT, received_on=RECEIVED, **particulars):
    return open_case(text, Particulars(received_on=received_on, **particulars), actor=None)[0]


def read(case):
    """Do the worker's job here and now."""
    read_case(case.number)
    case.refresh_from_db()
    return case


def caution_keys(case):
    """What the ticked boxes of the case page would post as `acknowledged`."""
    return mark_of(case.proposal, in_force()).caution_keys


def confirm_case(case, actor):
    """Confirm the proposal as it stands, acknowledging its cautions. Returns the decision."""
    case.refresh_from_db()
    return confirm(case, case.proposal_id, acknowledged=caution_keys(case), actor=actor)


def override_case(case, actor, disposition="DISTINCT", sends=(), reason="The earlier search missed a drive."):
    """`sends` are the references of the priors to send again. Returns the decision."""
    priors = list(Prior.objects.filter(reference__in=sends))
    return override(case, case.proposal_id, Disposition(disposition), priors, reason, actor=actor)
