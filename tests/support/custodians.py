"""Order searches, and answer them by their links."""

import re
from datetime import timedelta
from urllib.parse import urlsplit

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from directive.in_force import in_force
from intake.casework.custodians.actions import ordering
from intake.casework.custodians.words import standard_words
from intake.casework.features.actions import switch
from intake.casework.features.models import Feature
from tests.support.closing import confirmed, marina_case, record
from tests.support.pages import form_values

ANSWER = {
    "do": "answer",
    "name": "Imre Halloran",
    "found": "yes",
    "text": "The permit writers' mailboxes",
    "cutoff": "2026-01-15",
    "is_whole": "yes",
    "pages": "14",
    "hours": "2.5",
}


def ordered(case, actor, days=7, **changes):
    """The order for the case's first search."""
    switch(Feature.CUSTODIAN_LINKS, on=True, actor=None)
    search, office = case.searches.filter(state="pending").first(), in_force()
    values = {"words": standard_words(search, office.policy), "due_on": office.today() + timedelta(days)}
    draft = ordering.OrderDraft(**values | changes)
    return ordering.place_order(search, ordering.version_of(search), draft, actor=actor)[0]


def path_of(order):
    """Of a new link."""
    return urlsplit(ordering.link_to_copy(order, actor=order.sent_by)[1]).path


def link_in(message):
    return re.search(r"http\S+/custodian/\w+/", message.get_body().get_content())[0]


def send(path, files=None, **values):
    """As the custodian, who has no session and no CSRF token."""
    uploads = [SimpleUploadedFile(name, content) for name, content in (files or {}).items()]
    return Client(enforce_csrf_checks=True).post(path, {"uploads": uploads, **values}, follow=True)


def tour_orders(tour, client, admin):
    """The pages of an order at each stage, on both sides, and the queue's pages for ticked cases."""
    case = confirmed(marina_case(), admin)
    case.update(requester_name="Sunset Marina")
    order = ordered(case, admin, may_name_requester=True)
    path, args = path_of(order), [case, order.search_id]
    tour.get(client, reverse("place_order", args=args))
    tour.get(Client(), path)
    tour.keep("answer refused", send(path, {"found.pdf": b"%PDF"}, do="answer"))
    tour.keep("question", send(path, do="question", **{"question-name": "Imre", "question-text": "Which?"}))
    tour.keep("answered", send(path, **ANSWER))
    for route in ("custodian_order", "accept_answer"):
        tour.get(client, reverse(route, args=args))
    tour.get(client, reverse("order_file", args=[*args, order.files.get().pk]))
    record(order.search, admin)
    tour.get(Client(), path)
    tour.get(client, reverse("searches", args=[case]))
    tour.get(client, reverse("notifications"))
    preview = tour.post(client, reverse("bulk_acknowledge"), {"ticked": [case.pk, marina_case().pk]})
    tour.post(client, reverse("bulk_acknowledge"), form_values(preview))
