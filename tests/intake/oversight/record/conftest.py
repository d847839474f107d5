import pytest


@pytest.fixture
def browser(office, officer, signed_in):
    return signed_in(officer)
