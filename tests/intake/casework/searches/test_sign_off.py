"""With sign-off on, nothing leaves until a second person has approved those very files."""

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from foia.refusal import RefusedError
from intake.casework.searches import gate
from intake.casework.searches.actions.files import name_files
from intake.casework.searches.actions.signing import approve, decline
from intake.casework.searches.actions.withdrawing import withdraw_file
from intake.casework.searches.models import Channel, Disclosure, SignOff
from intake.oversight.review.actions import set_aside
from tests.support.before_release import asked_to_sign, sign_off_on, signed_off
from tests.support.cases import proposed_case
from tests.support.closing import (
    attach,
    close_now,
    closed,
    confirmed,
    marina_case,
    outgoing,
    released,
    searched,
    zip_bytes,
)

FOR_STAFF = (Channel.DOWNLOAD, Channel.EXAMINATION)


@pytest.fixture
def case(officer, supervisor):
    with sign_off_on():
        yield searched(confirmed(marina_case(), officer), officer, {"emails.txt": b"Emails"})


def test_every_channel_to_an_outsider_waits_for_it(case, officer, supervisor):
    file = case.files.get()
    for channel in set(Channel) - set(FOR_STAFF):
        with pytest.raises(RefusedError, match=r"emails\.txt has not been signed off"):
            gate.let_out([file], channel, case=case, actor=supervisor)
    for action in (released, close_now):
        with pytest.raises(RefusedError, match="second person"):
            action(case, officer)
    assert not Disclosure.objects.exists()
    assert b"".join(gate.download(file, case=case, actor=supervisor)) == b"Emails"
    signed_off(case, officer, supervisor)
    close_now(case, officer)
    assert b"Emails" in zip_bytes(case)


def swap(case, officer):
    withdraw_file(case.files.get(), "Wrong one", actor=officer)
    attach(case, officer, "emails.txt", b"Others", case.searches.get())


def add(case, officer):
    attach(case, officer, "more.txt", b"More", case.searches.get())


def rename(case, officer):
    name_files(case, {case.files.get(): "other.txt"}, actor=officer)


@pytest.mark.parametrize("change", [swap, add, rename])
def test_it_covers_only_the_files_that_were_approved(case, officer, supervisor, change):
    signed_off(case, officer, supervisor)
    change(case, officer)
    with pytest.raises(RefusedError, match="second person"):
        released(case, officer)
    signed_off(case, officer, supervisor)
    assert released(case, officer).number == 1


def test_a_change_meanwhile_refuses_the_signature(case, officer, supervisor):
    asked, seen = asked_to_sign(case, officer), outgoing(case).token
    add(case, officer)
    for token in (seen, outgoing(case).token):
        with pytest.raises(RefusedError, match="changed"):
            approve(asked, token, "", actor=supervisor)
    asked_to_sign(case, officer)
    with pytest.raises(RefusedError, match="overtaken"):
        approve(asked, outgoing(case).token, "", actor=supervisor)


def test_a_production_kept_elsewhere_needs_it_again_under_each_decision(officer, supervisor):
    case = confirmed(proposed_case(), officer)
    with sign_off_on():
        assert not outgoing(case).members
        signed_off(case, officer, supervisor)
        set_aside(case.decision, "Think again", actor=supervisor)
        case.refresh_from_db()
        with pytest.raises(RefusedError, match="second person"):
            close_now(confirmed(case, officer), officer)


def test_turning_it_on_stops_nothing_already_released(officer):
    case = closed(marina_case(), officer, {"emails.txt": b"Emails"})
    with sign_off_on():
        assert b"Emails" in zip_bytes(case)


def test_who_may_sign_and_whose_list_it_is_on(case, officer, colleague, supervisor, admin):
    def listed():
        return [one for one in (officer, colleague, supervisor, admin) if SignOff.objects.waiting_for(one)]

    with pytest.raises(RefusedError, match="second person"):
        asked_to_sign(case, officer, officer)
    asked, token = asked_to_sign(case, supervisor), outgoing(case).token
    assert listed() == [admin]
    with pytest.raises(RefusedError, match="somebody else"):
        approve(asked, token, "", actor=supervisor)
    with pytest.raises(PermissionDenied):
        approve(asked, token, "", actor=colleague)
    asked = asked_to_sign(case, officer, colleague)
    assert listed() == [colleague]
    with pytest.raises(RefusedError, match="already asked"):
        asked_to_sign(case, officer, colleague)
    with pytest.raises(RefusedError, match="what must change"):
        decline(asked, " ", actor=colleague)
    approve(asked, token, "", actor=colleague)
    assert listed() == []
    with pytest.raises(RefusedError, match="already answered"):
        decline(asked, "No", actor=supervisor)


def test_the_pages_lead_from_asking_to_releasing(case, officer, supervisor, signed_in):
    asker, signer, page = signed_in(officer), signed_in(supervisor), reverse("sign_off", args=[case])
    shown, closing = {"shown": outgoing(case).token}, reverse("closing", args=[case])
    assert page in asker.get(closing).text
    assert "Release now" not in asker.get(reverse("files", args=[case])).text
    asker.post(page, shown)
    assert page in signer.get(reverse("sign_offs")).text
    assert page not in asker.get(reverse("sign_offs")).text
    signer.post(page, shown | {"decline": case.sign_offs.last().pk, "comment": "Page 3 has an address"})
    assert "Page 3 has an address" in asker.get(reverse("files", args=[case])).text
    asker.post(page, shown)
    signer.post(page, shown | {"approve": case.sign_offs.last().pk})
    assert "Release and close" in asker.get(closing).text
