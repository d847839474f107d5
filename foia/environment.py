"""Settings that come from the environment or the data folder."""

import os
import re
import secrets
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
