"""The custodian's page. It shows the order's words and messages, and nothing else of the case."""

from typing import Any

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from directive.wording import counted, listed
from foia.refusal import RefusedError
from foia.ui.forms import refusals_shown_on, render_form
from intake.casework.custodians.actions import answering
from intake.casework.custodians.forms.custodian import (
    CustodianAnswerForm,
    CustodianFilesForm,
    CustodianQuestionForm,
    NotOursForm,
    as_last_sent,
)
from intake.casework.custodians.models import OrderLink, OrderState
from intake.casework.features.models import Feature
from intake.casework.outsiders.guard import FORM_BYTES, OutsideRequest, by_link
from intake.casework.outsiders.limits import DAY, RateLimit

FORMS_A_DAY = RateLimit(500, DAY, "forms a day for one search")
SENT = {
    "answer": "Thank you. Your answer has gone to the records office.",
    "question": "Your question has gone to the records office. The reply will appear on this page.",
    "not_ours": "Thank you. The records office has been told.",
}


@by_link(OrderLink, Feature.CUSTODIAN_LINKS, most_bytes=settings.MAX_UPLOAD_BYTES + 16 * FORM_BYTES)
def custodian_page(request: OutsideRequest, link: OrderLink) -> HttpResponse:
    """It is all one form, so that whichever button is pressed, the files and the typing are kept."""
    order, is_post = link.order, request.method == "POST"
    if not order.is_open:
        if is_post:
            raise RefusedError(answering.FINISHED)
        context = {"is_accepted": order.state == OrderState.ACCEPTED}
        return render(request, "custodians/finished.html", context)
    pressed, typed = request.POST.get("do", ""), request.POST.dict()
    files = CustodianFilesForm(*([request.POST, request.FILES] if is_post else []))
    notices = []
    if is_post:
        FORMS_A_DAY.spend(order.pk)
        notices = _change_files(link, files, typed.get("remove", ""))

    def data_for(button: str) -> Any:
        return request.POST if pressed == button else None

    last = as_last_sent(order)
    answer = CustodianAnswerForm(data_for("answer"), order, typed if is_post else last)
    question, not_ours = (
        form(data_for(button), initial=_carried(typed, form.prefix, last["name"]))
        for form, button in ((CustodianQuestionForm, "question"), (NotOursForm, "not_ours"))
    )
    sent = {"answer": answer, "question": question, "not_ours": not_ours}.get(pressed)
    if sent and sent.is_valid() and not files.errors:
        with refusals_shown_on(sent):
            if sent is answer:
                answering.answer(link, answer.answer())
            else:
                act = answering.ask if sent is question else answering.say_not_ours
                act(link, sent.cleaned_data["name"], sent.cleaned_data["text"])
            if sent is not question:
                return redirect(reverse("custodian_page", args=[link.token], query={"sent": pressed}))
            # Not redirected, which would lose an answer that is half typed.
            notices.append(SENT[pressed])
            question = CustodianQuestionForm(initial={"name": sent.cleaned_data["name"]})
    order.refresh_from_db()
    if not is_post and order.state != OrderState.WAITING and request.GET.get("sent") in SENT:
        notices.append(SENT[request.GET["sent"]])
    page = {"files": files, "question": question, "not_ours": not_ours, "notices": notices}
    return render_form(request, "custodians/page.html", answer, order=order, link=link, **page)


def _change_files(link: OrderLink, files: CustodianFilesForm, remove: str) -> list[str]:
    """Returns what to tell the custodian."""
    notices = []
    if remove.isdecimal() and len(remove) < 18 and (name := answering.remove_file(link, int(remove))):
        notices.append(f"{name} was removed.")
    if files.is_valid() and files.chosen:
        with refusals_shown_on(files):
            kept = files.stored()
            added = answering.add_files(link, kept.files)
            notices.append(f"{counted(added, 'file')} added." if added else "Those files were already here.")
            if kept.empty:
                notices.append(f"Left out for being empty: {listed(kept.empty, 5)}.")
    return notices


def _carried(typed: dict[str, Any], prefix: str | None, name: str | None) -> dict[str, Any]:
    return {
        "name": typed.get(f"{prefix}-name") or typed.get("name") or name,
        "text": typed.get(f"{prefix}-text"),
    }
