import json
from dataclasses import replace
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from directive.models import Office
from directive.validation import InputError
from intake.casework.cases.models import Case
from intake.office.setup.loading import load_office
from priors.models import Prior
from tests.support.cases import QUARRY_TEXT, read

REQUEST = {"id": "R-1", "received": "2026-03-04"}


@pytest.fixture
def with_requests(db, cascadia, tmp_path):
    def write(*entries, text=QUARRY_TEXT):
        (tmp_path / "corpus").mkdir()
        (tmp_path / "corpus" / "R-1.txt").write_text(text, "utf-16")
        (tmp_path / "requests.json").write_text(json.dumps(entries))
        return replace(cascadia, path=tmp_path)

    return write


def test_requests_come_in_with_their_text_and_every_step_is_reported(with_requests):
    folder, steps = with_requests(REQUEST | {"requester": "Ana", "fee_waiver": True, "register": "plain"}), []
    load_office(folder, steps.append)
    case = read(Case.objects.get(external_reference="R-1", requester_name="Ana", fee_waiver=True))
    assert (case.text, case.received_on, case.proposal.disposition) == (
        QUARRY_TEXT,
        date(2026, 3, 4),
        "PARTIAL",
    )
    assert sum(steps) == len(folder.priors) + 1


@pytest.mark.parametrize(
    ("entries", "text", "message"),
    [
        ([REQUEST, {"id": "R-2"}], "x", "requests.json: request 2: received: Field required"),
        ([REQUEST, REQUEST], "x", r"request 2 \(R-1\): id: an earlier request has the same one"),
        ([REQUEST | {"id": "R-2"}], "x", r"request 1 \(R-2\): its text is not in"),
        ([REQUEST | {"id": "../corpus/R-1"}], "x", "its text is not in"),
        ([REQUEST], " ", "R-1.txt: text: the request is empty"),
        ([REQUEST | {"received": "2999-01-01"}], "x", "requests.json: R-1: The date of receipt"),
    ],
)
def test_a_bad_request_is_named_and_nothing_is_loaded(with_requests, entries, text, message):
    with pytest.raises(InputError, match=message):
        load_office(with_requests(*entries, text=text))
    assert (Office.objects.count(), Prior.with_unpublished.count(), Case.objects.count()) == (0, 0, 0)


def test_priors_are_written_in_bulk(db, cascadia):
    priors = [cascadia.priors[0].model_copy(update={"id": f"B-{number}"}) for number in range(1200)]
    with CaptureQueriesContext(connection) as queries:
        load_office(replace(cascadia, priors=priors))
    assert Prior.objects.count() == 1200
    assert len(queries) < 250
