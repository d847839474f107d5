from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from directive.validation import InputError
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.refusal import RefusedError
from foia.ui.forms import render_form
from intake.casework.arrivals.actions import ReceivedRequest, receive_file
from intake.casework.arrivals.forms import UploadForm
from intake.casework.arrivals.models import MailboxUpload
from intake.casework.arrivals.tasks import start_if_long
from intake.triage.extraction import MAX_FILE_BYTES, safe_name

MOST_LISTED = 200


@for_role(Role.OFFICER)
def upload(request: StaffRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if not form.is_valid():
        return render_form(request, "arrivals/upload.html", form)
    receipts, mailboxes, refusals = _receive_all(request, form)
    if len(mailboxes) == 1 and not (receipts or refusals):
        return redirect(mailboxes[0])
    if len(receipts) == 1 and not (mailboxes or refusals) and (case := receipts[0].case):
        if not receipts[0].is_new:
            messages.info(request, f"This file was already entered, as {case}.")
        return redirect(case)
    response = render_form(
        request,
        "arrivals/upload.html",
        UploadForm(),
        receipts=receipts[:MOST_LISTED],
        unlisted=len(receipts[MOST_LISTED:]),
        added=sum(receipt.is_new for receipt in receipts),
        has_mailboxes=bool(mailboxes),
        refusals=refusals,
    )
    response.status_code = 200 if receipts or mailboxes else 422
    return response


def _receive_all(
    request: StaffRequest, form: UploadForm
) -> tuple[list[ReceivedRequest], list[MailboxUpload], list[str]]:
    receipts: list[ReceivedRequest] = []
    mailboxes, refusals = [], []
    for file in form.cleaned_data["uploads"]:
        # One byte past the limit is enough to be refused by.
        data, day = file.read(MAX_FILE_BYTES + 1), form.cleaned_data["arrived_on"]
        try:
            if mailbox := start_if_long(file.name, data, day, actor=request.user):
                mailboxes.append(mailbox)
            else:
                receipts.extend(receive_file(file.name, data, day, actor=request.user))
        except (InputError, RefusedError) as error:
            name = safe_name(file.name)
            refusals.append(f"{name}: {str(error).removeprefix(f'{name}: ').rstrip('.')}.")
    return receipts, mailboxes, refusals


@for_role(Role.OFFICER)
def mailbox(request: StaffRequest, pk: int) -> HttpResponse:
    return render(request, "arrivals/mailbox.html", {"upload": get_object_or_404(MailboxUpload, pk=pk)})
