"""What Django turns away before any view runs still gets a page of ours."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from intake.casework.cases.models import Case
from tests.support.pages import words


@pytest.mark.parametrize(
    ("most", "status", "said"),
    [(100, 400, "up to 100 files at a time"), (10_000, 422, "up to 100 at a time")],
)
def test_too_many_files(office, officer, settings, most, status, said):
    """For any form, and for this one."""
    settings.DATA_UPLOAD_MAX_NUMBER_FILES = most
    client = Client(enforce_csrf_checks=True)
    client.force_login(officer)
    token = client.get(reverse("upload_requests")).context["csrf_token"]
    uploads = [SimpleUploadedFile(f"{number}.txt", b"Send emails.") for number in range(101)]
    page = client.post(reverse("upload_requests"), {"uploads": uploads, "csrfmiddlewaretoken": token})
    assert (page.status_code, Case.objects.count()) == (status, 0)
    assert said in words(page)


def test_a_form_without_its_token(office, officer):
    client = Client(enforce_csrf_checks=True)
    client.force_login(officer)
    page = client.post(reverse("new_request"), {"text": "Send emails."})
    assert (page.status_code, Case.objects.count()) == (403, 0)
    assert "That form has lapsed" in words(page)


def test_an_unknown_host_is_not_told_the_office_s_name(office, client):
    page = client.get("/", headers={"Host": "elsewhere.example"})
    assert (page.status_code, office.policy.office in page.text) == (400, False)
    assert "FOIA_URL" in words(page)
