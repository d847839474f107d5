from django.urls import reverse

from intake.office.retention.holds import place_hold
from tests.support.before_release import consulted, sign_off_on, signed_off
from tests.support.closing import attach, confirmed, marina_case, searched


def test_the_record_has_consultations_sign_offs_and_holds(office, officer, supervisor, signed_in):
    case = searched(confirmed(marina_case(), officer), officer)
    consulted(case, officer, [attach(case, officer, "prices.txt", b"Prices")])
    place_hold(case, "A lawsuit", actor=officer)
    with sign_off_on():
        signed_off(case, officer, supervisor, comment="Read in full")
    page = signed_in(officer).get(reverse("case_record", args=[case])).text
    told = page.partition("<h2>The trail</h2>")[0]
    for words in ("Is any of it confidential?", f"Signed off by {supervisor}", "Read in full", "A lawsuit"):
        assert words in told
    assert "Not in the download, as it is held back until Harbour Fuels has answered" in told
