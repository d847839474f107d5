"""Appeals, consultations and sign-offs in the queue."""

from datetime import date

from intake.casework.appeals.actions import appeal_case, appeal_production
from intake.casework.searches.models import AppealSubject
from tests.support.before_release import asked_to_sign, consulted, sign_off_on
from tests.support.cases import proposed_case
from tests.support.closing import confirmed, marina_case
from tests.support.priors import prior
from tests.support.time_travel import make_it


def reminders(client):
    return [one.words for one in client.get("/").context["reminders"]]


def test_the_queue_counts_what_waits_and_what_is_late(under, officer, supervisor, signed_in, monkeypatch):
    under("us-federal", "2026-06-15")
    assert reminders(signed_in(supervisor)) == []
    case = confirmed(proposed_case(), officer)
    consulted(case, officer)
    appeal_case(case, date(2026, 6, 15), "Slow", AppealSubject.DELAY, actor=officer)
    with sign_off_on():
        asked_to_sign(case, officer)
        assert reminders(signed_in(supervisor)) == ["1 for you to sign off", "1 consultation"]
        assert reminders(signed_in(officer)) == ["1 consultation"]
    make_it(monkeypatch, "2026-07-16")
    assert reminders(signed_in(supervisor)) == ["1 appeal overdue", "1 consultation, 1 late"]


def test_the_appeals_tab_goes_by_the_appeals_own_dates(under, officer, signed_in):
    under("us-federal", "2026-06-15")
    later, sooner, client = marina_case(), marina_case(), signed_in(officer)
    for case, day in ((later, 15), (sooner, 1)):
        appeal_case(case, date(2026, 6, day), "Slow", AppealSubject.DELAY, actor=officer)
    appeal_production(prior("P-001").production, date(2026, 6, 15), "Too little", actor=officer)
    page = client.get("/", {"tab": "appeals"})
    assert page.context["cases"] == [sooner, later]
    assert "15 Jul 2026" in page.text
    assert "AP-0003" in page.text
    assert client.get("/", {"tab": "all", "q": "ap-0002"}).context["cases"] == [sooner]
