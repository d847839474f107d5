from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.refusal import RefusedError
from foia.ui.paging import page_of
from intake.casework.cases.finding import case_to_show
from intake.casework.letters.actions import issuing
from intake.casework.letters.document import as_docx
from intake.casework.letters.drafting import occasion_of, why_not
from intake.casework.letters.kinds import OCCASIONAL, PURPOSES, LetterKind
from intake.casework.letters.models import Letter


@for_role(Role.OFFICER)
def letters(request: StaffRequest, reference: str) -> HttpResponse:
    case = case_to_show(reference)
    occasion = occasion_of(case)
    kinds = [(kind, PURPOSES[kind], why_not(kind, occasion)) for kind in LetterKind]
    context = {
        "case": case,
        "page": page_of(case.letters.select_related("author").order_by("-pk"), request),
        "kinds": [(kind, purpose, why) for kind, purpose, why in kinds if not (why and kind in OCCASIONAL)],
    }
    return render(request, "letters/letters.html", context)


@for_role(Role.OFFICER)
def letter(request: StaffRequest, reference: str, number: int) -> HttpResponse:
    case = case_to_show(reference)
    return render(request, "letters/letter.html", {"case": case, "letter": _find(reference, number)})


@for_role(Role.OFFICER)
def download(request: StaffRequest, reference: str, number: int) -> FileResponse:
    found = _find(reference, number)
    name = f"{reference} {found} {found.dated}.docx"
    kind = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
    return FileResponse(as_docx(found), as_attachment=True, filename=name, content_type=kind)


@require_POST
@for_role(Role.OFFICER)
def settle(request: StaffRequest, reference: str, number: int) -> HttpResponse:
    found, answer = _find(reference, number), request.POST.get("was_sent")
    if answer not in ("yes", "no"):
        raise RefusedError("The form did not say whether the letter was sent.")
    issuing.settle(found, was_sent=answer == "yes", actor=request.user)
    return redirect(found)


def _find(reference: str, number: int) -> Letter:
    return get_object_or_404(Letter.objects.select_related("author"), case__reference=reference, pk=number)
