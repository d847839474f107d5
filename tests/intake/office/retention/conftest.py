import pytest
from django.utils import timezone

from intake.office.retention.actions import set_period
from tests.support.time_travel import make_it


@pytest.fixture
def retention_ends(office, admin, monkeypatch):
    """Call it, and the office keeps details for a year and two years have gone by."""

    def pass_the_time():
        set_period(12, actor=admin)
        make_it(monkeypatch, f"{timezone.now().year + 3}-01-01")

    return pass_the_time
