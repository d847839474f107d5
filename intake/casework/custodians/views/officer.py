"""An order as the officer sees it: placing it, following it and accepting its answer."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from directive.in_force import in_force
from directive.wording import counted
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.refusal import RefusedError
from foia.ui.forms import refusals_shown_on, render_form
from intake.casework.cases.finding import case_to_show
from intake.casework.custodians import schedule
from intake.casework.custodians.actions import accepting, ordering
from intake.casework.custodians.actions.mailing import MailPurpose, can_be_mailed, mail
from intake.casework.custodians.forms.officer import AcceptForm, MessageForm, OrderForm
from intake.casework.custodians.models import SearchOrder
from intake.casework.letters.models import Delivery
from intake.casework.searches import gate
from intake.casework.searches import order as search_order
from intake.casework.searches.outgoing import Outgoing
from intake.casework.searches.progress import Progress
from intake.casework.searches.views.stops import checked_on_the_way


@for_role(Role.OFFICER)
def place(request: StaffRequest, reference: str, pk: int) -> HttpResponse:
    search, office = get_object_or_404(case_to_show(reference).searches, pk=pk), in_force()
    ordering.require_orderable(search, request.user)
    form = OrderForm(request.POST or None, search, office)
    if form.is_valid():
        with refusals_shown_on(form):
            draft = form.draft(_site(request))
            order, is_new = ordering.place_order(
                search, form.cleaned_data["shown"], draft, actor=request.user
            )
            if not form.by_mail:
                return _show_link(request, order)
            if is_new:
                _mail(request, order, MailPurpose.ORDER)
            else:
                messages.info(request, "This order was already placed, so nothing more was sent.")
            return redirect("searches", reference)
    context = {
        "case": search.case,
        "custodian": office.policy.label("custodians", search.custodian),
        "earlier": SearchOrder.objects.filter(search=search).first(),
        "has_mail_server": bool(settings.EMAIL_HOST),
        "has_address": bool(settings.OUTSIDE_URL),
    }
    return render_form(request, "custodians/place.html", form, **context)


@for_role(Role.OFFICER)
def order_page(request: StaffRequest, reference: str, pk: int) -> HttpResponse:
    order = _order(reference, pk)
    form = MessageForm(request.POST or None, order)
    if form.is_valid():
        with refusals_shown_on(form):
            sends_back = "send_back" in request.POST
            if not ordering.write_to_custodian(
                order, **form.cleaned_data, sends_back=sends_back, actor=request.user
            ):
                messages.info(request, "That message was already sent.")
            elif can_be_mailed(order):
                _mail(request, order, MailPurpose.MESSAGE)
            else:
                messages.success(request, "It is on the custodian's page. It was not mailed, so tell them.")
            return redirect(order)
    if form.is_bound:
        form.renew_version()
    context = {
        "case": order.case,
        "order": order,
        "can_be_mailed": can_be_mailed(order),
        "last_link": order.links.live().order_by("expires_at").last(),
        "next_reminder": schedule.next_reminder(order),
    }
    return render_form(request, "custodians/order.html", form, **context)


@for_role(Role.OFFICER)
def accept(request: StaffRequest, reference: str, pk: int) -> HttpResponse:
    order, office = _order(reference, pk), in_force()
    if not (order.is_open and (answer := order.answer)):
        messages.info(request, "No answer is waiting to be accepted, so nothing more was recorded.")
        return redirect("searches", reference)
    form = AcceptForm(request.POST or None, request.FILES or None, order=order, answer=answer, office=office)
    if form.is_valid():
        values = form.cleaned_data
        with refusals_shown_on(form):
            added = accepting.accept_answer(
                order,
                values["shown"],
                form.result(),
                status=values["status"],
                more_files=form.stored().files,
                actor=request.user,
            )
            messages.success(request, "The answer is accepted, and the result is recorded.")
            next_step = reverse(Outgoing(order.case, office.policy).next_step, args=[reference])
            return checked_on_the_way([file for file in added if file.is_releasable], order.case, next_step)
    context = search_order.context_of(Progress(order.search, office.policy), request.user)
    return render_form(request, "custodians/accept.html", form, sent=order, **context)


@require_POST
@for_role(Role.OFFICER)
def copy_link(request: StaffRequest, reference: str, pk: int) -> HttpResponse:
    return _show_link(request, _order(reference, pk))


@require_POST
@for_role(Role.OFFICER)
def remind(request: StaffRequest, reference: str, pk: int) -> HttpResponse:
    order = _order(reference, pk)
    try:
        _mail(request, order, MailPurpose.REMINDER)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    return redirect(order)


@require_POST
@for_role(Role.OFFICER)
def revoke(request: StaffRequest, reference: str, pk: int) -> HttpResponse:
    order = _order(reference, pk)
    ordering.revoke_links(order, actor=request.user)
    messages.success(request, "No link to this search works any more.")
    return redirect(order)


@require_POST
@for_role(Role.OFFICER)
def take_files(request: StaffRequest, reference: str, pk: int) -> HttpResponse:
    added = accepting.take_files(_order(reference, pk), actor=request.user)
    messages.success(request, f"{counted(len(added), 'file')} added, to be reviewed.")
    return redirect("files", reference)


@for_role(Role.OFFICER)
def download(request: StaffRequest, reference: str, pk: int, file_id: int) -> StreamingHttpResponse:
    order = _order(reference, pk)
    file = get_object_or_404(order.files, pk=file_id)
    return gate.download(file, case=order.case, actor=request.user, is_internal=True)


def _order(reference: str, pk: int) -> SearchOrder:
    return get_object_or_404(SearchOrder, search__case=case_to_show(reference), search=pk)


def _site(request: StaffRequest) -> str:
    return request.build_absolute_uri("/").rstrip("/")


def _show_link(request: StaffRequest, order: SearchOrder) -> HttpResponse:
    """Drawn at once and not after a redirect, as the address is kept nowhere."""
    link, address = ordering.link_to_copy(order, _site(request), actor=request.user)
    context = {"case": order.case, "order": order, "link": link, "address": address}
    return render(request, "custodians/link.html", context)


def _mail(request: StaffRequest, order: SearchOrder, purpose: MailPurpose) -> None:
    mail(order, purpose, actor=request.user)
    if order.delivery == Delivery.SENT:
        messages.success(request, f"The {purpose} was mailed to {', '.join(order.recipients)}.")
    else:
        outcome = f"{order.get_delivery_display()}. {order.delivery_note}"
        messages.error(request, f"The {purpose} is saved, but its mail failed. {outcome}")
