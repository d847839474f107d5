from django.contrib import messages
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.ui.forms import refusals_shown_on, render_form
from foia.ui.paging import page_of
from foia.ui.searching import with_every_word
from intake.casework.mailbox import actions
from intake.casework.mailbox.fetching import folder_state
from intake.casework.mailbox.forms import FileOnCaseForm, MailedAnswerForm, MailVersionForm
from intake.casework.mailbox.models import IncomingMail, MailAttachment
from intake.casework.mailbox.parsing import own_words
from intake.casework.searches import gate

FORMS = {"file": FileOnCaseForm, "answer": MailedAnswerForm}


@for_role(Role.OFFICER)
def tray(request: StaffRequest) -> HttpResponse:
    """The tray with the longest wait first, or all mail with the newest first."""
    kept = IncomingMail.objects.filter(is_erased=False).select_related("case").defer("text", "case__text")
    waiting, shows_all = kept.filter(is_in_tray=True), request.GET.get("tab") == "all"
    rows = kept.reverse() if shows_all else waiting
    if words := request.GET.get("q", "").strip():
        rows = with_every_word(rows, words, ("sender_name", "sender_address", "subject", "text"))
    context = {"shows_all": shows_all, "waiting": waiting.count(), "folder": folder_state()}
    return render(request, "mailbox/tray.html", context | {"page": page_of(rows, request)})


@for_role(Role.OFFICER)
def message(request: StaffRequest, pk: int) -> HttpResponse:
    mail = get_object_or_404(IncomingMail.objects.select_related("case", "letter", "handled_by"), pk=pk)
    pressed = request.POST.get("do", "")
    form = FORMS.get(pressed, MailVersionForm)(request.POST or None)
    if form.is_valid():
        with refusals_shown_on(form):
            return _carry_out(request, mail, pressed, form)
    initial = {"answer": own_words(mail.text)}
    forms = {
        f"{name}_form": form if name == pressed else kind(initial=initial) for name, kind in FORMS.items()
    }
    return render_form(request, "mailbox/message.html", form, mail=mail, **forms)


def _carry_out(
    request: StaffRequest, mail: IncomingMail, pressed: str, form: MailVersionForm
) -> HttpResponse:
    version, actor = form.cleaned_data["version"], request.user
    match pressed:
        case "open":
            return redirect(actions.open_as_request(mail, version, actor=actor))
        case "answer":
            case = actions.record_as_answer(mail, form.cleaned_data["answer"], version, actor=actor)
            messages.success(request, "The answer is recorded. Correct the reading to match it.")
            return redirect(case)
        case "file":
            actions.file_on(mail, form.cleaned_data["case"], version, actor=actor)
            messages.success(request, f"The message is filed on {mail.case}.")
        case "clear":
            actions.set_in_tray(mail, False, version, actor=actor)
            messages.success(request, "The message is out of the tray, and is kept under All mail.")
            return redirect("mail_tray")
        case "put_back":
            actions.set_in_tray(mail, True, version, actor=actor)
    return redirect(mail)


@for_role(Role.OFFICER)
def original(request: StaffRequest, pk: int) -> HttpResponseBase:
    mail = get_object_or_404(IncomingMail, pk=pk)
    if not mail.checksum:
        raise Http404
    return gate.download(mail, case=mail.case, actor=request.user, is_internal=True)


@for_role(Role.OFFICER)
def attachment(request: StaffRequest, pk: int, number: int) -> HttpResponseBase:
    file = get_object_or_404(MailAttachment, mail=pk, pk=number)
    return gate.download(file, case=file.mail.case, actor=request.user, is_internal=True)
