from contextlib import suppress

from directive.in_force import NoOfficeError, in_force
from intake.casework.appeals.actions import recount
from intake.casework.searches.models import Appeal


def sweep() -> None:
    with suppress(NoOfficeError):
        for appeal in Appeal.objects.pending().filter(
            extension_reason="", counted_by__lt=in_force().revision
        ):
            recount(appeal)
