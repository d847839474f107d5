import pytest

from tests.support.letters import Writing
from tests.support.mail_server import mail_server


@pytest.fixture
def inbox(settings):
    with mail_server(settings) as inbox:
        yield inbox


@pytest.fixture
def write(office, officer, signed_in):
    return lambda case, kind, **details: Writing(signed_in(officer), case, kind, **details)
