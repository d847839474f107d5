from datetime import UTC, datetime

import pytest
from django.utils import timezone

from directive.clocks import PRESETS
from intake.casework.deadlines.actions import choose_law


def make_it(monkeypatch, day):
    """From here on it is that day, in Britain and in America alike. Sign in afterwards: sessions lapse."""
    moment = datetime.fromisoformat(f"{day}T18:00").replace(tzinfo=UTC)
    monkeypatch.setattr(timezone, "now", lambda: moment)


@pytest.fixture
def under(office, admin, monkeypatch):
    """under("uk", "2026-02-16"): the office answers under that law, and it is that day."""

    def choose(law, today):
        make_it(monkeypatch, today)
        choose_law(law, PRESETS[law].time_zone, actor=admin)

    return choose
