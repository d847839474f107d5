"""Strangers at the public pages, on a phone."""

import re
from pathlib import Path

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from intake.api.public.library.models import Publication
from intake.api.public.portal import chores
from intake.casework.cases.models import Case
from intake.casework.features.models import Feature
from intake.casework.outsiders.models import FormUse
from tests.browser.test_accessibility import CHECKS, PHONE, faults_of
from tests.support.browser import PATIENCE_MS
from tests.support.closing import closed, marina_case, priors_of
from tests.support.library import FILES, addresses_of, published
from tests.support.mail_server import mail_server
from tests.support.portal import link_in, turn_on
from tests.support.services import wait_until

IN_OTHER_WORDS = (
    "I'd like to see what your people wrote to each other about wages at Sunset Marina, 2023 to 2025."
)
SAME_RECORDS = (
    "Please send the Permitting Office's emails about personnel at Sunset Marina, "
    "from January 1, 2025 to December 31, 2025."
)


@pytest.fixture
def stranger(chromium, live_server, office):
    turn_on(Feature.PUBLIC_FORM, Feature.PUBLIC_LIBRARY)
    contexts = []

    def arrive(**options):
        contexts.append(chromium.new_context(base_url=live_server.url, viewport=PHONE, **options))
        contexts[-1].set_default_timeout(PATIENCE_MS)
        page = contexts[-1].new_page()
        page.goto("/public/")
        page.get_by_role("main").get_by_role("link", name="Make a request").click()
        page.wait_for_url("**/public/request/")  # And for its script.
        return page

    yield arrive
    for context in contexts:
        context.close()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("link", name=name).click()
    return Path(started.value.path()).read_bytes()


def assert_accessible(page):
    page.wait_for_load_state()
    page.evaluate(CHECKS)
    assert faults_of(page) == []


def test_from_publishing_to_recall(stranger, visit, officer, supervisor, settings):
    (prior,) = priors_of(closed(marina_case(), officer, FILES))
    staff = visit(supervisor, reverse("publish", args=[prior.pk]))
    staff.get_by_label("Title").fill("Staff emails about Sunset Marina")
    staff.get_by_label("Description").fill("Emails about hiring and pay at the Sunset Marina boatyard.")
    press(staff, "Preview")
    press(staff, "Publish")
    publication = wait_until(Publication.objects.first, "the publication")

    first = stranger()
    first.get_by_label("What records do you want?").fill(IN_OTHER_WORDS)
    expect(first.get_by_role("heading", name="Staff emails about Sunset Marina")).to_be_visible()
    assert_accessible(first)
    press(first, "Get these records")
    assert download(first, "emails.txt") == FILES["emails.txt"]
    assert Case.objects.count() == 1

    second = stranger(java_script_enabled=False)
    second.get_by_label("What records do you want?").fill(SAME_RECORDS)
    press(second, "Continue")
    expect(second.get_by_role("heading", name="We may have published this already")).to_be_visible()
    with mail_server(settings) as inbox:
        second.get_by_label("Email address").fill("mara@example.org")
        second.get_by_label("Email address").press("Enter")
        expect(second.get_by_text("We have received your request.")).to_be_visible()
        chores.sweep()
    case = wait_until(Case.objects.filter(number=2, is_being_read=False).first, "the reading")

    staff.goto(reverse("ask_requester", args=[case]))
    staff.get_by_role("main").get_by_role("textbox").first.fill("Do you want the attachments too?")
    press(staff, "Record the question")
    expect(staff.get_by_text("Waiting on the requester").first).to_be_visible()
    second.goto(link_in(inbox.messages[0]))
    expect(second.get_by_text("Do you want the attachments too?")).to_be_visible()
    second.get_by_role("textbox", name="Your answer").fill("Yes, please.")
    press(second, "Send your answer")
    expect(second.get_by_text("We have your answer.")).to_be_visible()

    closed(case, officer)
    second.reload()
    assert download(second, "notes.txt") == FILES["notes.txt"]
    theirs = [link.get_attribute("href") for link in second.locator("[href*='/files/']").all()]
    addresses = [*addresses_of(publication), *theirs]
    assert [second.request.get(address).status for address in addresses] == [200] * 7

    staff.goto(reverse("report", args=["searches"]))
    expect(staff.get_by_role("row", name=re.compile("^Requests saved 1$"))).to_be_visible()
    staff.goto(reverse("recall_production", args=[prior.pk]))
    staff.get_by_role("main").get_by_role("textbox").fill("It gives a home address.")
    staff.get_by_role("main").get_by_role("button").click()
    wait_until(
        lambda: "recalled" in priors_of(Case.objects.get(number=1))[0].production.restricted, "the recall"
    )
    assert [second.request.get(address).status for address in addresses] == [404] * 7


def test_asking_only_for_the_rest_after_a_look_at_the_library(stranger, supervisor, visit):
    published(supervisor)
    page = stranger()
    page.get_by_label("What records do you want?").fill(IN_OTHER_WORDS)
    press(page, "Continue")
    press(page, "Get these records")
    expect(page.get_by_role("link", name="emails.txt")).to_be_visible()
    page.go_back()
    press(page, "Ask only for the rest")
    expect(page.get_by_label("What records do you want?")).to_have_value(re.compile("I need only July 2024"))
    press(page, "Send the request")
    expect(page.get_by_role("alert")).to_contain_text("Give an email address")
    assert_accessible(page)
    page.get_by_label("Postal address").fill("1 High Street")
    page.get_by_role("button", name="Send the request").dblclick()
    expect(page.get_by_text("We have received your request.")).to_be_visible()
    assert_accessible(page)
    assert list(FormUse.objects.values_list("case", "asked_only_for_rest")) == [(2, True)]
    wait_until(Case.objects.filter(number=2, is_being_read=False).exists, "the reading")
