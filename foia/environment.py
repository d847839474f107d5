"""Settings that come from the environment or the data folder."""

import os
import re
import secrets
from datetime import date
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def number(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}")
    return int(value)


def choice(name: str, allowed: list[str]) -> str:
    """The first is the default."""
    value = text(name, allowed[0]).lower()
    if value not in allowed:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(allowed)}, not {value!r}")
    return value


def address(name: str) -> SplitResult:
    value = text(name)
    if value and not re.fullmatch(r"https?://[\w.-]+(:\d+)?/?", value):
        raise ImproperlyConfigured(f"{name} must look like https://records.example.gov, not {value!r}")
    return urlsplit(value)


def listed(name: str) -> list[str]:
    return [item.strip() for item in text(name).split(",") if item.strip()]


def day(name: str) -> date | None:
    value = text(name)
    try:
        return date.fromisoformat(value) if value else None
    except ValueError:
        raise ImproperlyConfigured(f"{name} must be a date such as 2026-03-31, not {value!r}") from None


def secure_url(name: str) -> str:
    """Secrets are sent there, so only loopback may do without TLS."""
    value = text(name)
    if value and not re.fullmatch(r"https://\S+|http://(localhost|127\.0\.0\.1|\[::1])(:\d+)?(/\S*)?", value):
        raise ImproperlyConfigured(f"{name} must be an https:// address, not {value!r}")
    return value


def needed_with(other: str, name: str) -> str:
    """A setting that must be given if the other one is."""
    if text(other) and not text(name):
        raise ImproperlyConfigured(f"{name} must be set, as {other} is")
    return text(name)


def secret_key(data_dir: Path) -> str:
    """Made on first use and kept with the data, unless FOIA_SECRET_KEY gives one."""
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        if given := text("FOIA_SECRET_KEY"):
            return given
        path = data_dir / "secret-key"
        with FileLock(data_dir / "secret-key.lock"):
            if not path.exists() or not path.read_text():
                path.touch(mode=0o600)
                path.write_text(secrets.token_urlsafe(50))
            return path.read_text()
    except OSError as error:
        raise ImproperlyConfigured(f"The data folder {data_dir} cannot be used: {error.strerror}") from None
