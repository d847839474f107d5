import shutil
import tempfile
from pathlib import Path

from django.http import FileResponse, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from directive.in_force import in_force
from directive.models import Revision
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from intake.office.setup.describing import VOCABULARIES
from intake.office.setup.exporting import export_office
from priors.models import Prior


@for_role(Role.ADMIN)
def hub(request: StaffRequest) -> HttpResponse:
    office = in_force()
    context = {
        "office": office,
        "policy": office.policy,
        "revision": Revision.objects.defer("rules", "clauses").get(pk=office.revision),
        "vocabularies": [
            (axis, what, len(office.policy.in_use[axis])) for axis, what in VOCABULARIES.items()
        ],
        "guessed_outcomes": list(filter(office.policy.is_guessed, office.policy.release_status)),
        "has_priors": Prior.objects.exists(),
    }
    return render(request, "setup/hub.html", context)


@require_POST
@for_role(Role.ADMIN)
def export(request: StaffRequest) -> FileResponse:
    packed = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    with tempfile.TemporaryDirectory() as scratch:
        export_office(Path(scratch, "office"), actor=request.user)
        archive = shutil.make_archive(str(Path(scratch, "packed")), "zip", Path(scratch, "office"))
        with Path(archive).open("rb") as file:
            shutil.copyfileobj(file, packed)
    packed.seek(0)
    return FileResponse(packed, as_attachment=True, filename=f"office-{in_force().today()}.zip")
