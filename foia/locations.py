"""Where the desk finds its own assets and keeps an office's data."""

import os
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent


def asset_dir(name: str) -> Path:
    """`templates`, `static` or `fixtures`: beside the package in a checkout, inside it in a wheel."""
    checkout = _PACKAGE.parent
    return checkout / name if (checkout / "manage.py").is_file() else _PACKAGE / "_assets" / name


def data_dir() -> Path:
    return Path(os.environ.get("FOIA_DATA_DIR") or user_data_path("foia-desk")).expanduser().resolve()
