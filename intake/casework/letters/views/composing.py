"""The page on which a letter is written, previewed and issued. A draft lives only in its form."""

from dataclasses import asdict
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.refusal import RefusedError
from foia.ui.forms import refusals_shown_on
from intake.casework.cases.finding import case_to_show
from intake.casework.letters import mailing, polish
from intake.casework.letters.actions.issuing import Approval, issue, key_of
from intake.casework.letters.drafting import LetterDraft, LetterWording, digest, draft, occasion_of, why_not
from intake.casework.letters.forms.details import DetailsForm
from intake.casework.letters.forms.wording import WordingForm
from intake.casework.letters.kinds import LetterKind
from intake.casework.letters.models import Letter

ISSUING = ("send", "download")


def kind_or_404(key: str) -> LetterKind:
    if key not in LetterKind.values:
        raise Http404
    return LetterKind(key)


@for_role(Role.OFFICER)
def write(request: StaffRequest, reference: str, key: str) -> HttpResponse:
    case, kind, pressed = case_to_show(reference), kind_or_404(key), request.POST.get("do", "")
    occasion, typed = occasion_of(case), WordingForm(request.POST)
    # Before anything else: issuing may have changed the case so that this form no longer fits it.
    same = key_of(case, typed["previewed"].value(), typed.wording, by_mail=pressed == "send")
    if pressed in ISSUING and (letter := case.letters.filter(key=same).first()):
        return _issued(request, letter, is_new=False)
    if reason := why_not(kind, occasion):
        raise RefusedError(reason)

    details = DetailsForm(request.POST or None, kind, occasion)
    # An appeal's page links here with its own id.
    chosen = {"appeal": request.GET["appeal"]} if "appeal" in request.GET else {}
    given = details if details.is_bound else DetailsForm(details.suggested | chosen, kind, occasion)
    written, wording = None, typed.wording if typed.is_edited and pressed != "reset" else None
    if given.is_valid():
        details = given
        with refusals_shown_on(details):
            written = draft(occasion, kind, given.cleaned_data, request.user)
            if pressed == "polish":
                wording = polish.polished(written, wording or written.wording)
                messages.success(
                    request, "The model reworded it and kept every figure. Read it for its meaning."
                )
            elif pressed in ISSUING:
                approval = _approval(request, kind, details, typed)
                letter, is_new = issue(case, approval, by_mail=pressed == "send", actor=request.user)
                return _issued(request, letter, is_new=is_new)
    context = {"case": case, "kind": kind, "form": details} | _preview(written, wording, typed)
    return render(request, "letters/write.html", context, status=422 if details.errors else 200)


def _approval(request: StaffRequest, kind: LetterKind, details: DetailsForm, typed: WordingForm) -> Approval:
    if not typed.is_valid():
        faults = (f"{field.label}: {error}" for field in typed for error in field.errors)
        raise RefusedError(f"Nothing was issued. {' '.join(faults)}")
    previewed, accepted = typed.cleaned_data["previewed"], request.POST.get("accepted", "")
    return Approval(kind, details.cleaned_data, typed.wording, previewed, accepted)


def _preview(written: LetterDraft | None, edited: LetterWording | None, typed: WordingForm) -> dict[str, Any]:
    if written is None:
        # The details are wrong, but an edit to the text must outlive their correction.
        kept = {field.name: field.value() for field in typed}
        return {"wording_form": WordingForm(initial=kept) if edited else None}
    wording = edited or written.wording
    warnings = written.warnings(wording)
    digests = {"previewed": written.digest, "unedited": written.wording.digest}
    return {
        "wording_form": WordingForm(initial=asdict(wording) | digests),
        "paper": written.heading | asdict(wording),
        "is_edited": wording != written.wording,
        "bars": written.bars(wording),
        "warnings": warnings,
        "warnings_digest": digest(warnings),
        "clock_event": written.facts.clock_event,
        "why_no_mail": mailing.why_no_mail(written.occasion.case),
        "has_model": polish.has_model(),
    }


def _issued(request: StaffRequest, letter: Letter, *, is_new: bool) -> HttpResponse:
    if not is_new:
        messages.info(request, "This letter was already issued, so nothing more was sent.")
    return redirect(letter)
