"""The case page, and the edits that redraw it in place."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from directive.engine.scope import Axis
from directive.in_force import in_force
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.audit.models import Event
from foia.refusal import RefusedError
from foia.ui.forms import refusals_shown_on, render_form
from foia.ui.navigation import previous_page
from foia.ui.paging import page_of
from intake.casework.cases.actions import opening, rereading
from intake.casework.cases.actions.proposing import correct_reading, require_reading_shown
from intake.casework.cases.finding import case_to_show
from intake.casework.cases.models import Case
from intake.casework.cases.moves import Move, allows
from intake.casework.cautions.assumptions import record_types_that_would_do
from intake.casework.desk import actions, coverage_bars, highlighting
from intake.casework.desk.doubts import doubts_of, has_narrowing_doubt, is_held_for_doubts
from intake.casework.desk.forms import (
    AssignForm,
    NameForm,
    NoteForm,
    ParticularsForm,
    ShownReadingForm,
    TextForm,
)
from intake.casework.desk.lessons import lessons
from intake.casework.desk.reading_form import ReadingForm
from intake.triage.readers import Readers
from intake.triage.reading.model.differences import differences
from priors.coverage import may_hold_documents


@for_role(Role.OFFICER)
def case_page(request: StaffRequest, reference: str) -> HttpResponse:
    case = case_to_show(reference)
    if request.htmx and case.is_being_read:
        return HttpResponse(status=204)
    return _draw(request, case)


@for_role(Role.OFFICER)
def residual(request: StaffRequest, reference: str) -> HttpResponse:
    return render(request, "desk/residual.html", {"case": case_to_show(reference)})


@require_POST
@for_role(Role.OFFICER)
def edit_reading(request: StaffRequest, reference: str) -> HttpResponse:
    case = case_to_show(reference)
    form = _reading_form(case, request.POST)
    if request.POST.get("replacing", "") != str(form.initial["replacing"] or ""):
        messages.error(
            request, "The reading was changed while this page was open, so your edit was not saved."
        )
    else:
        if form.is_valid():
            with refusals_shown_on(form):
                correct_reading(
                    case, form.corrected(case.text), form.cleaned_data["replacing"], actor=request.user
                )
        if form.errors:
            return _draw(request, case, reading_form=form, status=422)
    return _draw(request, case) if request.htmx else redirect(case)


@require_POST
@for_role(Role.OFFICER)
def settle_doubt(request: StaffRequest, reference: str) -> HttpResponse:
    case = case_to_show(reference)
    with _refusal_shown(request):
        actions.settle_doubt(case, _reading_shown(request), request.POST.get("kind", ""), actor=request.user)
    return redirect(case)


@require_POST
@for_role(Role.OFFICER)
def state_unsaid(request: StaffRequest, reference: str, axis: Axis) -> HttpResponse:
    case = case_to_show(reference)
    with _refusal_shown(request):
        actions.state_unsaid(
            case, _reading_shown(request), axis, request.POST.getlist(axis), actor=request.user
        )
    return redirect(case)


@require_POST
@for_role(Role.OFFICER)
def join_to_matter(request: StaffRequest, reference: str) -> HttpResponse:
    case, subject, matter = (
        case_to_show(reference),
        request.POST.get("subject", ""),
        request.POST.get("matter", ""),
    )
    with _refusal_shown(request):
        actions.join_to_matter(case, _reading_shown(request), subject, matter, actor=request.user)
    return redirect(case)


@require_POST
@for_role(Role.OFFICER)
def read_again(request: StaffRequest, reference: str) -> HttpResponse:
    case = case_to_show(reference)
    _keep_unseen_correction(request, case)
    rereading.read_again(case, ask_model="model" in request.POST, actor=request.user)
    return redirect(case)


@require_POST
@for_role(Role.OFFICER)
def settle_name(request: StaffRequest, reference: str) -> HttpResponse:
    """Add a name as a new matter or as an alias and read again, or with `remember`, only learn it."""
    case, form = case_to_show(reference), NameForm(request.POST)
    with _refusal_shown(request):
        if not form.is_valid():
            raise RefusedError("A name needs 1 to 300 characters.")
        phrase, axis, key = (form.cleaned_data[field] for field in ("phrase", "axis", "key"))
        if "remember" in request.POST:
            rereading.remember_phrase(case, phrase, axis, key, actor=request.user)
            messages.success(request, f"“{phrase}” will be understood from now on.")
            return redirect(case)
        _keep_unseen_correction(request, case)
        if key:
            rereading.add_as_alias(case, phrase, axis, key, actor=request.user)
        else:
            rereading.add_as_matter(case, phrase, actor=request.user)
    return redirect(case)


@require_POST
@for_role(Role.OFFICER)
def supply_text(request: StaffRequest, reference: str) -> HttpResponse:
    case, form = case_to_show(reference), TextForm(request.POST, prefix="supplied")
    if form.is_valid():
        with refusals_shown_on(form):
            rereading.supply_text(case, form.cleaned_data["text"], actor=request.user)
            return redirect(case)
    return _draw(request, case, text_form=form, status=422)


@require_POST
@for_role(Role.OFFICER)
def add_note(request: StaffRequest, reference: str) -> HttpResponse:
    case, form = case_to_show(reference), NoteForm(request.POST, prefix="note")
    if not form.is_valid():
        return _draw(request, case, note_form=form, status=422)
    opening.add_note(case, form.cleaned_data["text"], actor=request.user)
    return redirect(f"{case.get_absolute_url()}#timeline")


@require_POST
@for_role(Role.OFFICER)
def assign(request: StaffRequest, reference: str) -> HttpResponse:
    case = case_to_show(reference)
    if "from_queue" in request.POST:
        try:
            opening.take(case, actor=request.user)
        except RefusedError as refusal:
            messages.error(request, str(refusal))
        return redirect(previous_page(request) or "queue")
    assign_form = AssignForm(request.POST, initial={"assignee": case.assignee_id})
    if assign_form.is_valid():
        with refusals_shown_on(assign_form):
            opening.assign(case, assign_form.cleaned_data["assignee"], actor=request.user)
            return redirect(case)
    form = ParticularsForm.for_case(None, case)
    return render_form(request, "desk/particulars.html", form, case=case, assign_form=assign_form)


@for_role(Role.OFFICER)
def particulars(request: StaffRequest, reference: str) -> HttpResponse:
    case = case_to_show(reference)
    form = ParticularsForm.for_case(request.POST or None, case)
    if form.is_valid():
        with refusals_shown_on(form):
            opening.correct_particulars(case, form.particulars(), actor=request.user)
            messages.success(request, "The details are saved.")
            return redirect(case)
    assign_form = AssignForm(initial={"assignee": case.assignee_id})
    return render_form(request, "desk/particulars.html", form, case=case, assign_form=assign_form)


@contextmanager
def _refusal_shown(request: StaffRequest) -> Iterator[None]:
    """For a button, which has no typing to keep: the case page says why."""
    try:
        yield
    except RefusedError as refusal:
        messages.error(request, str(refusal))


def _reading_shown(request: StaffRequest) -> int:
    form = ShownReadingForm(request.POST)
    if not form.is_valid():
        raise RefusedError("The form did not say which reading was shown.")
    return int(form.cleaned_data["replacing"])


def _keep_unseen_correction(request: StaffRequest, case: Case) -> None:
    """Reading again replaces a colleague's correction, which a stale page has not warned of."""
    if "replacing" in request.POST and case.proposal and case.proposal.reading.author_id:
        require_reading_shown(case, _reading_shown(request), request.user)


def _reading_form(case: Case, data: Any = None) -> ReadingForm:
    policy, proposal = in_force().policy, case.proposal
    if proposal is None:
        return ReadingForm(data, None, policy, case.received_on)
    return ReadingForm(data, proposal.reading.reading, policy, case.received_on, proposal.reading_id)


def _draw(request: StaffRequest, case: Case, status: int = 200, **forms: Any) -> HttpResponse:
    policy, proposal = in_force().policy, case.proposal
    reading = proposal.reading.reading if proposal else None
    other = proposal.reading.other if proposal else None
    is_editable = allows(case, Move.READ) and not case.is_being_read
    events = Event.objects.filter(subject=case.audit_subject).select_related("detail", "actor")
    timeline = page_of(events.reverse(), request)
    context = {
        "case": case,
        "proposal": proposal,
        "reading": reading,
        "runs": highlighting.runs(case.text, reading, policy),
        "chart": proposal and coverage_bars.chart(proposal.strips),
        "is_editable": is_editable,
        "doubts": doubts_of(case) if is_editable else [],
        "has_narrowing_doubt": reading and has_narrowing_doubt(reading),
        "types_sent": record_types_that_would_do(proposal, policy) if proposal and is_editable else [],
        "is_held_for_doubts": is_held_for_doubts(case),
        "may_hold": may_hold_documents(proposal.residual, policy) if proposal and case.is_open else [],
        "instructions": [span.of(case.text) for span in reading.instructions] if reading else [],
        "differences": differences(reading, other, policy) if reading and other else None,
        "has_model": Readers.from_environment().has_model,
        "lessons": lessons(case, policy) if is_editable else [],
        "sent_back": case.decisions.filter(verdict__upheld=False, superseded_by=None)
        .select_related("verdict__supervisor")
        .last(),
        "events": timeline.rows,
        "timeline_page": timeline,
        "reading_form": _reading_form(case) if is_editable else None,
        "open_field": request.POST.get("last_edited", ""),
        "note_form": NoteForm(prefix="note"),
        "text_form": TextForm(prefix="supplied"),
    }
    return render(request, "desk/case.html", context | forms, status=status)
