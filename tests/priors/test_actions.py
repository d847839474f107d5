from datetime import date

import pytest
from django.core.exceptions import PermissionDenied

from foia.audit.models import Event
from foia.refusal import RefusedError
from priors import actions
from priors.models import LogVersion, Prior


@pytest.fixture
def prior(office):
    return Prior.objects.get(reference="P-001")


def changed(prior, **changes):
    return prior.entry().model_copy(update=changes)


def test_a_change_is_versioned_and_audited(prior, admin):
    log_version = LogVersion.current()
    now = actions.change_prior(prior, changed(prior, search_cutoff=date(2023, 12, 31)), actor=admin)
    event = Event.objects.last()
    assert (now.version, LogVersion.current()) == (prior.version + 1, log_version + 1)
    assert (event.actor, event.subject) == (admin, "prior:P-001")
    assert event.details["before"]["search_cutoff"] == prior.search_cutoff.isoformat()
    assert event.details["after"]["search_cutoff"] == "2023-12-31"


def test_saving_a_prior_unchanged_records_nothing(prior, admin):
    events = Event.objects.count()
    assert actions.change_prior(prior, prior.entry(), actor=admin).version == prior.version
    assert Event.objects.count() == events


def test_only_an_admin_edits_or_lifts_but_any_officer_may_restrict(prior, officer, supervisor):
    actions.restrict(prior.production, "recalled", actor=officer)
    with pytest.raises(PermissionDenied):
        actions.lift(prior.production, "recalled", actor=supervisor)
    with pytest.raises(PermissionDenied):
        actions.change_prior(prior, prior.entry(), actor=supervisor)


def test_each_restriction_is_lifted_separately(prior, admin):
    for reason in ("recalled", "under_appeal"):
        actions.restrict(prior.production, reason, actor=admin)
    actions.lift(prior.production, "under_appeal", actor=admin)
    assert Prior.objects.get(pk=prior.pk).search().restricted == ("recalled",)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"id": "P-002"}, "already has a prior called P-002"),
        ({"id": "N", "topics": ["moon"]}, "N: topics: .*moon"),
    ],
)
def test_a_bad_prior_is_refused_with_its_cause(prior, changes, cause):
    with pytest.raises(RefusedError, match=cause):
        actions.add_production([changed(prior, **changes)], actor=None)


def test_a_batch_is_hidden_until_it_is_published(prior):
    batch = actions.begin_batch("old.csv", actor=None)
    actions.add_to_batch(batch, [changed(prior, id="OLD-1")])
    assert not Prior.objects.filter(reference="OLD-1").exists()
    actions.publish_batch(batch, actor=None)
    assert Prior.objects.filter(reference="OLD-1").exists()
