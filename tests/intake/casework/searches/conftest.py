import pytest


@pytest.fixture(autouse=True)
def _in_the_sample_office(office):
    """Every test here needs it."""
