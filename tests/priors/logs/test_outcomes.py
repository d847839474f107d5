import pytest

from priors.logs import guess_outcome

PHRASES = {
    "released_in_full": "Full Grant|GRANTED IN FULL|Closed - Released in full|All disclosed|released_in_full",
    "released_in_part": "Partial Grant/Partial Denial|Granted/Denied in Part|Released with redactions"
    "|Disclosed in part / Communication partielle",
    "withheld_in_full": "Denied in Full|Full denial based on exemptions|All exempted|withheld_in_full",
    "no_records_located": "No Records|Other Reasons - No Records|No responsive documents found"
    "|no_records_located",
    "still_open": "Open|In progress|On Hold - Fee Related|Awaiting payment|En cours",
    "closed_without_search": "Request Withdrawn|All records referred to another agency"
    "|Duplicate|Not an agency record",
    "unknown": "|Closed|Completed|Granted|Released|Denied|Other|Not granted in full"
    "|Full grant?|Full grant pending"
    "|Full grant of fee waiver|Granted in full; recalled|Partial grant, rest referred|No records released"
    "|Full grant / No records"
    "|Referral Request|Nothing disclosed|Closed - received|Neither confirmed nor denied",
}


@pytest.mark.parametrize(
    ("words", "outcome"),
    [(words, outcome) for outcome, listed in PHRASES.items() for words in listed.split("|")],
)
def test_closing_words(words, outcome):
    assert guess_outcome(words) == outcome
