import pytest

from intake.casework.mailbox.asking import is_request, may_be_request


@pytest.mark.parametrize(
    ("text", "opens_a_case", "is_looked_at"),
    [
        ("Our firm requests the memos on the pier.", True, True),
        ("Could you kindly share the 2024 contracts?", True, True),
        ("Send me the reports.", True, True),
        ("Under the Freedom of Information Act: all emails about the pier.", True, True),
        ("Please also send the marina's leases.", False, True),
        ("We provide data services. Do you need better reports?", False, True),
        ("I will send the documents that you requested last week as soon as I can.", False, True),
        ("Thank you, that answers my request.", False, False),
    ],
)
def test_wording(text, opens_a_case, is_looked_at):
    assert (is_request(text), may_be_request(text)) == (opens_a_case, is_looked_at)
