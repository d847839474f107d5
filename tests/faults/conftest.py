import pytest

from tests.support.model_stub import ModelStub


@pytest.fixture(scope="module")
def model():
    with ModelStub() as stub:
        yield stub
