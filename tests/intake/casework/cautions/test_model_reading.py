"""What a language model sets aside is seen before anything is sent."""

import pytest

from foia.refusal import RefusedError
from intake.casework.decisions.actions import confirm
from tests.support.cases import confirm_case, read, unread_case
from tests.support.model_stub import ModelStub, item, reply
from tests.support.scripted_reader import ScriptedReader

ASK = "Send the emails on permit approval at Riverside quarry in 2023."
NAMES = {"Riverside quarry": ("matters", "riverside-quarry"), "Kestrel Law": ("subjects", "Kestrel Law")}
ANSWER = item(
    words=[ASK],
    matters={"Riverside quarry": "riverside-quarry"},
    topics={"permit approval": "permitting"},
    record_types={"emails": "email"},
    period="in 2023",
)


def test_a_name_that_the_model_set_aside_must_be_acknowledged(office, officer, signed_in, monkeypatch):
    monkeypatch.setattr("intake.triage.readers.OfflineReader", lambda: ScriptedReader(NAMES))
    with ModelStub(reply(ANSWER, requester=["Kestrel Law"])) as stub:
        stub.install(monkeypatch)
        case = read(unread_case(f"{ASK} Kestrel Law"))
    assert case.proposal.line["disposition"] == "DUPLICATE"
    page = signed_in(officer).get(case.get_absolute_url())
    assert "Only the offline reader finds the subject “Kestrel Law”." in page.text
    with pytest.raises(RefusedError, match="the two readers disagree"):
        confirm(case, case.proposal_id, actor=officer)
    assert confirm_case(case, officer)
