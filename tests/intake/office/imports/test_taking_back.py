import pytest

from intake.office.imports import chores
from priors.models import LogVersion, Prior
from tests.support.imports import HEADER, MARINA, imported, line, verification
from tests.support.priors import store_file

LOG = HEADER + line() + line("L-2", MARINA)


@pytest.fixture
def job(office):
    return imported(LOG)


def test_its_priors_go_at_once_and_the_log_can_be_imported_afresh(job, signed_in, admin):
    version = LogVersion.current()
    signed_in(admin).post(f"/imports/{job.pk}/take-back/")
    assert not Prior.objects.filter(reference__startswith="L-").exists()
    assert LogVersion.current() > version
    chores.sweep()
    assert not Prior.with_unpublished.filter(reference__startswith="L-").exists()
    assert imported(LOG).rows.filter(prior__reference__in=["L-1", "L-2"]).count() == 2


def test_not_once_somebody_has_verified_one(job, signed_in, admin):
    client, prior = signed_in(admin), Prior.objects.get(reference="L-1")
    client.post(f"/priors/{prior.pk}/verify/", verification(prior))
    response = client.post(f"/imports/{job.pk}/take-back/")
    assert (response.status_code, "L-1 has been verified" in response.text) == (409, True)
    assert Prior.objects.filter(reference__startswith="L-").count() == 2


def test_not_once_a_file_is_stored_with_one(job, signed_in, admin):
    store_file("L-2")
    response = signed_in(admin).post(f"/imports/{job.pk}/take-back/")
    assert (response.status_code, "a file or a case rests on one" in response.text) == (409, True)
