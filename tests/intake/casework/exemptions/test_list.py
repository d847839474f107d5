import pytest
from django.urls import reverse

from directive.validation import InputError
from intake.casework.exemptions.actions import add_exemptions
from intake.casework.exemptions.citations import descriptions, us_federal_numbers
from intake.casework.exemptions.folder import load_exemptions
from intake.casework.exemptions.models import Exemption
from intake.casework.exemptions.presets import PRESETS
from intake.office.setup.exporting import export_office
from tests.support.pages import form_values, words

NAMED = {
    "(b)(6)": ["6"],
    "b5 b7c": ["5", "7(C)"],
    "b6 and Ex. 7c": ["6", "7(C)"],
    "Exemptions 5, 6 and 7(C)": ["5", "6", "7(C)"],
    "Exemption 6 and a state law": ["6"],
    "(b)(6), (b)(7)(C)": ["6", "7(C)"],
    "(b)(6)(b)(7)(E)": ["6", "7(E)"],
    "B-5, deliberative": ["5"],
    "5 USC § 552 (b) (7) (A)": ["7(A)"],
    "(b)(3): 41 U.S.C. 4702(b)(1)": ["3"],
    "(b)(7) and counsel's advice": ["7"],
    "5 U.S.C. 552a(b)(3)": [],
    "Section 40": [],
    "Exemption 12": [],
    "Job 6, annex 4": [],
}


def test_a_federal_exemption_is_known_however_it_was_typed():
    assert {text: us_federal_numbers(text) for text in NAMED} == NAMED
    columns = [*"123456", *(f"7({letter})" for letter in "ABCDEF"), "8", "9"]
    assert [us_federal_numbers(one) for one in PRESETS["us-federal"].exemptions] == [[one] for one in columns]


def test_an_admin_starts_from_a_preset_and_makes_it_the_offices_own(office, admin, signed_in):
    desk, address = signed_in(admin), reverse("exemptions")
    desk.post(address, {"preset": "uk"})
    own = reverse("edit_exemption", args=[Exemption.objects.get(citation="Section 40").pk])
    desk.post(own, form_values(desk.get(own)) | {"description": "Personal data"})
    assert "all on the list already" in desk.post(address, {"preset": "uk"}, follow=True).text
    assert descriptions()["Section 40"] == "Section 40: Personal data"

    assert "already on the list" in words(desk.post(address, {"citation": "section  40"}))
    desk.post(address, {"citation": "Regulation 12(4)(e)"})
    desk.post(own, {"remove": ""})
    assert descriptions().keys() ^ PRESETS["uk"].exemptions.keys() == {"Section 40", "Regulation 12(4)(e)"}


def test_the_list_travels_with_an_office_folder(office, tmp_path):
    add_exemptions({"§ 9": "Privé", "§ 1": ""}, actor=None)
    export_office(folder := tmp_path / "office", actor=None)
    Exemption.objects.all().delete()
    load_exemptions(folder)
    assert list(descriptions().values()) == ["§ 9: Privé", "§ 1"]
    (folder / "exemptions.json").write_text('{" ": "Blank"}')
    with pytest.raises(InputError, match=r"exemptions\.json"):
        load_exemptions(folder)
