import random

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from foia.audit.models import Event
from intake.casework.cases.models import Decision
from intake.casework.decisions.actions import send_back, uphold
from intake.oversight.review import actions, chores
from intake.oversight.review.error_rate import ErrorRate, error_rate, upper_bound
from intake.oversight.review.models import Cause, Review, Sampling
from tests.support.cases import confirm_case, override_case, partial_case, proposed_case, quarry_emails


def drawn():
    chores.sweep()
    return [review.decision for review in Review.objects.filter(cause=Cause.DRAWN).order_by("pk")]


def test_only_confirmed_re_releases_are_drawn(office, officer, supervisor):
    actions.set_share(100, actor=supervisor)
    whole, part = confirm_case(proposed_case(), officer), confirm_case(partial_case(), officer)
    confirm_case(proposed_case(quarry_emails(topics=("personnel",))), officer)
    override_case(partial_case(), officer)
    assert drawn() == [whole, part]


def test_about_the_set_share_is_drawn_and_each_has_one_chance(office, officer, supervisor, monkeypatch):
    monkeypatch.setattr(actions.secrets, "randbelow", random.Random(1).randrange)
    monkeypatch.setattr(actions, "BATCH", 300)
    actions.set_share(20, actor=supervisor)
    case = proposed_case()
    Decision.objects.bulk_create(
        Decision(case=case, proposal=case.proposal, author=officer, kind="confirm", disposition="DUPLICATE")
        for _ in range(1_000)
    )
    chores.sweep()
    count = Review.objects.count()
    assert 160 < count < 240
    chores.sweep()
    assert Review.objects.count() == count


def test_a_new_share_does_not_reach_back(office, officer, supervisor):
    actions.set_share(100, actor=supervisor)
    before = confirm_case(proposed_case(), officer)
    actions.set_share(0, actor=supervisor)
    confirm_case(proposed_case(), officer)
    assert drawn() == [before]
    details = Event.objects.filter(action="review.share_set").last().details
    assert (details["before"], details["after"]) == (100, 0)


def test_the_share_is_a_percentage_that_a_supervisor_sets(office, officer, supervisor, signed_in):
    with pytest.raises(PermissionDenied):
        actions.set_share(0, actor=officer)
    client = signed_in(supervisor)
    assert client.post(reverse("review_sample"), {"percent": 101}).status_code == 422
    client.post(reverse("review_sample"), {"percent": 25})
    assert Sampling.current().percent == 25


def test_the_rate_counts_only_what_was_drawn_and_reviewed(office, officer, supervisor, signed_in):
    client = signed_in(supervisor)
    assert "There is no rate yet" in client.get(reverse("review_sample")).text
    actions.set_share(100, actor=supervisor)
    right, wrong, _ = (confirm_case(proposed_case(), officer) for _ in range(3))
    actions.set_share(0, actor=supervisor)
    uphold(right, "", actor=supervisor)
    for decision in (wrong, confirm_case(proposed_case(), officer)):
        send_back(decision, "Wrong quarry.", actor=supervisor)
    assert error_rate() == ErrorRate(drawn=3, reviewed=2, wrong=1)
    page = client.get(reverse("review_sample")).text
    assert "50.0%" in page
    assert "97.5%" in page


@pytest.mark.parametrize("of", [1, 2, 59, 5_000])
def test_the_bound_agrees_with_its_closed_forms(of):
    assert upper_bound(0, of) == pytest.approx(1 - 0.05 ** (1 / of), abs=1e-6)
    assert upper_bound(of - 1, of) == pytest.approx(0.95 ** (1 / of), abs=1e-6)
    assert upper_bound(of, of) == 1
