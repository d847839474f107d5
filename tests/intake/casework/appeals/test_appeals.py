"""An appeal's number, clock and end. What it bars from reuse is tested with closing."""

from datetime import date

import pytest
from django.urls import reverse

from directive.in_force import in_force
from foia.refusal import RefusedError
from intake.casework.appeals import chores
from intake.casework.appeals.actions import appeal_case, end_appeal, extend_appeal
from intake.casework.cases.models import State
from intake.casework.decisions.actions import refer
from intake.casework.searches.actions.closing import close_as_withdrawn, close_without_search
from intake.casework.searches.models import Appeal, AppealResult, AppealSubject, ClosingKind
from tests.support.closing import close_now, closed, confirmed, marina_case, priors_of, searched
from tests.support.time_travel import make_it


def appealed(case, actor, against=AppealSubject.RESPONSE):
    return appeal_case(case, in_force().today(), "Too little", against, actor=actor)


def ended(appeal, result, actor):
    end_appeal(appeal, result, in_force().today(), actor=actor)
    appeal.case.refresh_from_db()
    return appeal.case


@pytest.mark.parametrize(
    ("law", "lodged", "due"),
    [
        ("us-federal", "2026-06-15", date(2026, 7, 15)),
        ("us-ny", "2026-05-18", date(2026, 6, 2)),
        ("us-wa", "2026-11-25", date(2026, 12, 1)),
        ("uk", "2026-11-16", date(2026, 12, 15)),
        ("us-ca", "2026-06-15", None),
    ],
)
def test_it_is_due_by_the_offices_law_and_holidays(under, officer, law, lodged, due):
    under(law, lodged)
    appeal = appealed(closed(marina_case(), officer), None)
    assert (appeal.reference, appeal.due_on, appeal.author) == ("AP-0001", due, None)


def test_an_extension_keeps_within_the_law(under, officer, monkeypatch):
    under("us-federal", "2026-06-15")
    appeal = appealed(closed(marina_case(), officer), officer)
    for until, why in (
        (date(2026, 7, 30), "no extension past 29 Jul"),
        (date(2026, 7, 15), "after the present"),
    ):
        with pytest.raises(RefusedError, match=why):
            extend_appeal(appeal, until, "Boxes", actor=officer)
    extend_appeal(appeal, date(2026, 7, 20), "Boxes", actor=officer)
    make_it(monkeypatch, "2026-07-21")
    with pytest.raises(RefusedError, match="Time ran out on 20 Jul"):
        extend_appeal(appeal, date(2026, 7, 29), "More boxes", actor=officer)


def test_a_new_clock_moves_only_dates_that_were_counted_and_still_run(under, officer):
    under("us-federal", "2026-06-15")
    running, named, over = (appealed(marina_case(), officer, AppealSubject.DELAY) for _ in range(3))
    extend_appeal(named, date(2026, 7, 20), "Boxes", actor=officer)
    ended(over, AppealResult.OTHER, officer)
    under("us-ny", "2026-06-16")
    chores.sweep()
    assert dict(Appeal.objects.values_list("reference", "due_on")) == {
        running.reference: date(2026, 6, 30),
        named.reference: date(2026, 7, 20),
        over.reference: date(2026, 7, 15),
    }


@pytest.mark.parametrize("result", AppealResult.values[1:])
def test_only_success_reopens_the_case_until_it_is_answered_again(office, officer, result):
    appeal = appealed(closed(marina_case(), officer), officer)
    case = ended(appeal, AppealResult(result), officer)
    assert case.is_open == Appeal.objects.outstanding().exists() == ("reversed" in result)
    with pytest.raises(RefusedError, match="already ended"):
        ended(appeal, AppealResult.AFFIRMED, officer)
    if case.is_open:
        assert "AP-0001" in case.closings.get().reopening.reason
        close_now(case, officer)
        assert not Appeal.objects.outstanding()
        assert priors_of(case)[0].production.restricted == ["under_appeal"]


def test_a_refusal_and_a_referral_can_be_appealed_but_not_a_withdrawal(office, officer):
    refused, referred, withdrawn = (marina_case() for _ in range(3))
    close_without_search(refused, ClosingKind.IMPROPER, explanation="Unsigned", actor=officer)
    refer(referred, "The county", "", actor=officer)
    close_as_withdrawn(withdrawn, "", actor=officer)
    for case in (refused, referred):
        assert ended(appealed(case, officer), AppealResult.REVERSED, officer).state == State.PROPOSED
    with pytest.raises(RefusedError, match="no response to appeal"):
        appealed(withdrawn, officer)


def test_an_appeal_on_a_fee_neither_bars_nor_reopens(office, officer):
    case = searched(confirmed(marina_case(), officer), officer)
    appeal = appealed(case, officer, AppealSubject.FEE)
    close_now(case, officer)
    assert priors_of(case)[0].production.restricted == []
    assert ended(appeal, AppealResult.REVERSED, officer).is_closed
    assert not Appeal.objects.outstanding()


def test_the_pages_take_it_from_lodging_to_reopening(under, officer, signed_in):
    under("us-federal", "2026-06-15")
    case, client = closed(marina_case(), officer), signed_in(officer)
    lodge, typed = reverse("appeal_case", args=[case]), {"lodged_on": "2026-06-15", "grounds": "Too little"}
    early = client.post(lodge, typed | {"lodged_on": "2026-06-14"}).text
    assert "must be from 15 Jun 2026" in early
    assert "Too little" in early
    assert "allows 20 working days" in client.post(lodge, typed, follow=True).text
    assert "already pending (AP-0001)" in client.post(lodge, typed).text
    pk = case.appeals.get().pk
    client.post(reverse("extend_appeal", args=[pk]), {"until": "2026-07-20", "reason": "Boxes"})
    assert "20 Jul 2026" in client.get(reverse("closing", args=[case])).text
    decided = {"result": "partly_reversed", "ended_on": "2026-06-15", "reasons": "One drive was missed."}
    assert f"{case} is open again" in client.post(reverse("end_appeal", args=[pk]), decided, follow=True).text
