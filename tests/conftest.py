from pathlib import Path

import pytest

from directive.folder import read_office
from foia.locations import asset_dir


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("../shared is not beside the checkout")
    return folder


@pytest.fixture(scope="session")
def cascadia():
    return read_office(asset_dir("fixtures") / "offices" / "cascadia")


@pytest.fixture(scope="session")
def marlowe():
    return read_office(asset_dir("fixtures") / "offices" / "marlowe")
