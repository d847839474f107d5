"""The public form and a requester's page, used as a stranger would: with no cookies."""

import re
from urllib.parse import urlencode, urlsplit

from django.test import Client
from django.urls import reverse
from lxml import html

from intake.api.public.portal.actions.links import make_link
from intake.casework.features.actions import switch
from intake.casework.features.models import Feature
from tests.support.cases import QUARRY_TEXT

FILLED_IN = {"text": QUARRY_TEXT, "name": "Mara Quill", "email": "mara@example.org", "visit": "v" * 48}


def turn_on(*features):
    for feature in features or [Feature.PUBLIC_FORM]:
        switch(feature, on=True, actor=None)


def get(address):
    return Client().get(address)


def post(address, /, **values):
    body = urlencode(values, doseq=True)
    return Client(enforce_csrf_checks=True).post(address, body, "application/x-www-form-urlencoded")


def send_form(**changes):
    return post(reverse("public_request"), **FILLED_IN | changes)


def page_of(case, officer):
    """The address of its requester's page."""
    return make_link(case, actor=officer).get_absolute_url()


def links_on(address, section):
    found = html.fromstring(get(address).text).xpath(f"//section[@aria-labelledby='{section}']//li/a")
    return {link.text_content(): link.get("href") for link in found}


def link_in(message):
    return urlsplit(re.search(r"http\S+/my/\w+/", message.get_body().get_content())[0]).path
