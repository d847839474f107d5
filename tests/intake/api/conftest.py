import pytest

from foia.accounts.tokens.actions import issue
from tests.support.api import Program


@pytest.fixture
def secret(officer):
    return issue(officer, actor=None)


@pytest.fixture
def program(secret):
    return Program(secret)
