import pytest

from directive.engine.scope import Item
from intake.casework.cases.subjects import subject_of
from intake.triage.reading.result import Reading, ReadItem, Span

TEXT = "Dear clerk: Please send me the memos and emails on the new parking rules"


@pytest.mark.parametrize(
    ("stated", "title"),
    [
        (Item(record_types=("memo", "email")), "Memos and emails on the new parking rules"),
        (Item(("agency-wide",), ("personnel",)), "Memos and emails on the new parking rules"),
        (Item(subjects=("Kestrel Yard",)), "Kestrel Yard: memos and emails on the new parking rules"),
        (Item(documents=("NP25061402",)), "Record NP25061402"),
        (
            Item(record_types=("inspection_report",), subjects=("Kestrel Yard",), documents=("22-2297",)),
            "Inspection report 22-2297, Kestrel Yard",
        ),
        (
            Item(record_types=("email",), people=("Dana Whitfield",), keywords=("algae",)),
            "Dana Whitfield: “algae”; email",
        ),
        (Item(("harlow-foundry",), record_types=("memo",)), "Harlow Foundry: memo"),
    ],
)
def test_a_title_is_what_identifies_the_records(cascadia, stated, title):
    reading = Reading("offline", (ReadItem(stated, words=(Span(12, len(TEXT)),)),))
    assert subject_of(TEXT, reading, cascadia.policy) == title
