import pytest

from intake.casework.features.actions import switch
from intake.casework.features.models import Feature
from tests.support.cases import QUARRY_TEXT, read, unread_case
from tests.support.closing import confirmed
from tests.support.time_travel import make_it


@pytest.fixture
def case(office, officer, monkeypatch):
    """Confirmed on a Monday, with one search to do."""
    make_it(monkeypatch, "2026-03-09")
    switch(Feature.CUSTODIAN_LINKS, on=True, actor=None)
    requester = {
        "requester_name": "Mara Quill",
        "requester_org": "Quillworks",
        "requester_email": "mq@example.org",
    }
    text = f"{QUARRY_TEXT}\n\nSincerely,\nMara Quill\nQuillworks\nmq@example.org"
    return confirmed(read(unread_case(text, subject="From Mara Quill", **requester)), officer)


@pytest.fixture
def desk(case, officer, signed_in):
    return signed_in(officer)
