from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from intake.casework.appeals.actions import appeal_case, extend_appeal
from intake.casework.cases.actions.opening import assign
from intake.casework.consultations.actions import move_due_date
from intake.casework.decisions.actions import ask_requester, record_answer, send_back
from intake.casework.features.models import EnabledFeature, Feature
from intake.casework.searches.actions.closing import close_as_withdrawn
from intake.casework.tracks.actions import determine, record_request
from intake.casework.tracks.models import DeterminationResult, RequestKind
from intake.oversight.notifications.actions import send_daily_mails, set_daily_mail
from tests.support.before_release import asked_to_sign, consulted, sign_off_on
from tests.support.cases import RECEIVED, override_case, proposed_case
from tests.support.closing import closed, confirmed, marina_case, searched
from tests.support.custodians import ANSWER, ordered, path_of, send
from tests.support.mail_server import mail_server
from tests.support.pages import words
from tests.support.time_travel import make_it


@pytest.fixture
def news(under, signed_in):
    under("us-federal", "2026-03-09")

    def of(user):
        rows = signed_in(user).get(reverse("notifications")).context["page"].rows
        return [(one.case, one.kind) for one in reversed(rows)]

    return of


def test_each_person_hears_of_their_own_cases_and_not_of_their_own_doings(
    news, officer, colleague, supervisor
):
    given, taken, asked, overridden = (proposed_case() for _ in range(4))
    assign(given, officer, actor=supervisor)
    assign(taken, officer, actor=officer)
    ask_requester(asked, "Which quarry?", RECEIVED, actor=officer)
    record_answer(asked, "Riverside", RECEIVED, actor=colleague)
    send_back(override_case(overridden, officer), "No", actor=supervisor)
    answered = confirmed(marina_case(), officer)
    send(path_of(ordered(answered, officer)), **ANSWER)
    assert news(officer) == [
        (given, "assigned"),
        (asked, "requester"),
        (overridden, "sent_back"),
        (answered, "custodian"),
    ]
    assert news(colleague) == news(supervisor) == []


def test_what_is_no_longer_true_leaves_the_list(news, officer, colleague, supervisor, monkeypatch):
    case, nobodys = confirmed(marina_case(), officer), proposed_case()
    order = ordered(case, officer, days=20)
    assert case.due_on == date(2026, 4, 1)
    make_it(monkeypatch, "2026-03-30")
    assert news(officer) == [(case, "due_soon"), (case, "custodian_late")]
    assert news(supervisor) == [(nobodys, "due_soon")]
    send(path_of(order), **ANSWER)
    assign(nobodys, officer, actor=supervisor)
    assign(nobodys, colleague, actor=supervisor)
    make_it(monkeypatch, "2026-04-02")
    assert news(officer) == [(case, "custodian"), (case, "overdue")]
    assert news(supervisor) == []
    close_as_withdrawn(case, "Not wanted", actor=officer)
    assert (case, "overdue") not in news(officer)


def test_an_appeal_a_consultation_and_expedition_each_have_a_due_date_of_their_own(
    news, officer, colleague, monkeypatch
):
    appealed = closed(proposed_case(), officer)
    consulting, hurried = (confirmed(marina_case(), officer) for _ in range(2))
    today, soon = date(2026, 3, 9), date(2026, 3, 19)
    appeal = appeal_case(appealed, today, "Too little", actor=officer)
    consultation = consulted(consulting, officer, due_on=soon - timedelta(2))
    EnabledFeature.objects.create(name=Feature.TRACKS)
    assert record_request(hurried, RequestKind.EXPEDITION, today, actor=officer).due_on == soon
    assert news(officer) == []

    make_it(monkeypatch, "2026-03-17")
    assert news(officer) == [(hurried, "expedition_due")]
    determine(hurried, RequestKind.EXPEDITION, DeterminationResult.DENIED, today, "No need", actor=officer)
    make_it(monkeypatch, "2026-03-18")
    assert news(officer) == [(consulting, "consultation_late")]
    move_due_date(consultation, date(2026, 6, 1), actor=officer)
    assert news(officer) == []

    make_it(monkeypatch, appeal.due_on - timedelta(5))
    assert (appealed, "appeal_due") in news(officer)
    appealed.update(assignee=colleague)
    assert [(appealed, "appeal_due") in news(one) for one in (officer, colleague)] == [False, True]
    appealed.update(assignee=officer)
    extend_appeal(appeal, appeal.due_on + timedelta(10), "Many records", actor=officer)
    assert (appealed, "appeal_due") not in news(officer)


def test_nobody_is_asked_to_sign_once_sign_off_is_turned_off(news, officer, supervisor):
    case = searched(confirmed(marina_case(), officer), officer)
    with sign_off_on():
        asked_to_sign(case, officer)
        assert news(supervisor) == [(case, "to_sign")]
    assert news(supervisor) == []


def test_marking_spares_what_came_since_and_other_peoples_lists(
    news, officer, colleague, supervisor, signed_in
):
    first, theirs, later = (proposed_case() for _ in range(3))
    assign(theirs, colleague, actor=supervisor)
    assign(first, officer, actor=supervisor)
    client = signed_in(officer)
    newest = client.get(reverse("notifications")).context["newest"]
    assign(later, officer, actor=supervisor)
    assert len(news(officer)) == 2
    client.post(reverse("mark_seen", args=[newest]), {"all": ""})
    client.post(reverse("mark_seen", args=[colleague.notifications.get().pk]))
    assert news(officer) == [(later, "assigned")]
    assert news(colleague) == [(theirs, "assigned")]
    assert "What's new 1" in words(client.get(reverse("queue")), "//nav[@aria-label='Main']")


def test_a_longer_list_takes_no_more_queries(news, officer, supervisor):
    def queries(more):
        for _ in range(more):
            assign(proposed_case(), officer, actor=supervisor)
        news(officer)
        with CaptureQueriesContext(connection) as captured:
            news(officer)
        return len(captured)

    assert queries(1) == queries(4)


def test_the_daily_mail_is_optional_comes_once_and_names_no_requester(
    news, officer, colleague, supervisor, settings, monkeypatch
):
    for user in (officer, colleague):
        user.email = f"{user.username}@example.org"
        user.save()
        assign(proposed_case(subject="Quill's file", requester_name="Mara Quill"), user, actor=supervisor)
    with mail_server(settings) as inbox:
        set_daily_mail(on=True, actor=officer)
        inbox.refusal = "451 Try later"
        send_daily_mails()
        inbox.refusal = None
        send_daily_mails()
        assert inbox.messages == []
        for day in ("2026-03-10", "2026-03-10", "2026-03-11"):
            make_it(monkeypatch, day)
            send_daily_mails()
    assert inbox.recipients == [officer.email]
    assert "RQ-0001: Assigned to you" in inbox.text
    assert "Quill" not in inbox.text


def test_a_daily_mail_that_cannot_be_sent_is_not_offered(news, officer, signed_in):
    refused = signed_in(officer).post(reverse("daily_mail"), {"on": ""})
    assert (refused.status_code, "No mail server" in words(refused)) == (409, True)
