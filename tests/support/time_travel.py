from datetime import UTC, datetime

from django.utils import timezone


def make_it(monkeypatch, day):
    """From here on it is that day, in Britain and in America alike. Sign in afterwards: sessions lapse."""
    moment = datetime.fromisoformat(f"{day}T18:00").replace(tzinfo=UTC)
    monkeypatch.setattr(timezone, "now", lambda: moment)
