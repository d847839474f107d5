import json
from decimal import Decimal

import pytest
from django.urls import reverse

from directive.validation import InputError
from intake.casework.letters.folder import load_stationery
from intake.casework.letters.kinds import LetterKind
from intake.casework.letters.models import OfficeStationery
from intake.casework.letters.placeholders import body_faults
from intake.casework.letters.stationery import Stationery
from intake.office.setup.exporting import export_office
from tests.support.cases import proposed_case

TEMPLATE = "/office/letters/acknowledgment/"
FEES = {"currency": "£", "search_hour": "25", "review_hour": "0", "page": "0.125"} | dict.fromkeys(
    ["free_search_hours", "free_pages", "least_charged"], "0"
)


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("{timing}\n{refrence}", "Line 2: {refrence} is not a placeholder here. Did you mean {reference}?"),
        ("{timing} {fees}", "{fees} is not a placeholder here"),
        ("{timing} {{ office }}", "Did you mean {office}?"),
        ("{timing} {% now 'Y' %}", "is not a placeholder here"),
        ("{timing} {office.__class__}", "is not a placeholder here"),
        ("{timing} {office", "{ is not a placeholder here"),
        ("Hello.", "This letter needs {timing}."),
    ],
)
def test_a_faulty_template_is_explained(body, fault):
    (found,) = body_faults(LetterKind.ACKNOWLEDGMENT, body)
    assert fault in found


def test_the_standard_templates_pass_their_own_check():
    assert not [fault for kind in LetterKind for fault in body_faults(kind, Stationery().template(kind).body)]


def test_an_admin_rewords_a_template_and_puts_it_back(admin, signed_in, write):
    client, case = signed_in(admin), proposed_case()
    earlier = write(case, "acknowledgment").press("download").context["letter"]
    refused = client.post(TEMPLATE, {"subject": "On {timing}", "body": "Greetings {nmae}. {timing}"})
    assert set(refused.context["form"].errors) == {"subject", "body"}
    assert "Greetings {nmae}." in refused.text
    saved = client.post(TEMPLATE, {"subject": "{reference}", "body": "Greetings. {timing}"}, follow=True)
    assert "Reworded" in saved.text
    assert write(case, "acknowledgment").body.startswith("Greetings. ")
    assert "Greetings" not in client.get(earlier.get_absolute_url()).text
    client.post(TEMPLATE, {"reset": ""})
    assert write(case, "acknowledgment").body == earlier.body


def test_the_offices_letters_and_fees_export_and_load_back(office, admin, signed_in, tmp_path):
    client = signed_in(admin)
    client.post(TEMPLATE, {"subject": "{reference}", "body": "Grüße.\r\n{timing}"})
    client.post(reverse("office_letters"), {"letterhead": "1 Main St", "appeal": "Ask the Ombudsman."})
    assert client.post(reverse("office_fees"), FEES | {"page": "-1"}).status_code == 422
    client.post(reverse("office_fees"), FEES)
    before = OfficeStationery.current()
    assert (before.fees.page, before.letterhead, len(before.templates)) == (Decimal("0.125"), "1 Main St", 1)
    export_office(tmp_path, actor=admin)
    OfficeStationery.objects.all().delete()
    load_stationery(tmp_path)
    assert OfficeStationery.current() == before


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        ({"fees": {"page": "free"}}, "fees.page"),
        ({"fees": {"pages": 1}}, "fees.pages"),
        ({"templates": {"invoice": {"subject": "a", "body": "b"}}}, "templates.invoice"),
        ({"templates": {"referral": {"subject": "a", "body": "{x}"}}}, "templates.referral: Line 1: {x}"),
    ],
)
def test_a_faulty_file_names_its_place(tmp_path, content, fault):
    (tmp_path / "letters.json").write_text(json.dumps(content))
    with pytest.raises(InputError) as raised:
        load_stationery(tmp_path)
    assert f"letters.json: {fault}" in str(raised.value)


def test_the_pages_are_the_admins_and_the_hub_leads_to_them(office, supervisor, admin, signed_in):
    hub = signed_in(admin).get(reverse("office")).text
    for route in ("office_clock", "office_letters", "office_fees"):
        assert reverse(route) in hub
        assert signed_in(supervisor).get(reverse(route)).status_code == 403
    assert signed_in(supervisor).post(TEMPLATE, {"reset": ""}).status_code == 403
