import pytest

from tests.support.model_stub import ModelStub


@pytest.fixture
def stub():
    with ModelStub() as server:
        yield server
