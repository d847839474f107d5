import pytest

from directive.clocks import PRESETS
from intake.deadlines.actions import choose_law
from tests.support.time_travel import make_it


@pytest.fixture
def under(office, admin, monkeypatch):
    """under("uk", "2026-02-16"): the office answers under that law, and it is that day."""

    def choose(law, today):
        make_it(monkeypatch, today)
        choose_law(law, PRESETS[law].time_zone, actor=admin)

    return choose
