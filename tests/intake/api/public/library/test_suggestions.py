import logging
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from directive.engine.days import Window
from directive.wording import round_period
from foia import storage
from intake.api.public.library.suggestions import suggestions_for
from intake.casework.features.actions import switch
from intake.casework.features.models import Feature
from intake.oversight.file_index import chores as file_index
from intake.triage.reading.meaning import load_embedder
from priors.models import Production
from tests.support.closing import closed, marina_case
from tests.support.library import publish_production, published

# Model-labelled: each record, with requests for it in other words.
RECORDS = {
    (
        "Riverside quarry permit file",
        "The mining permit, its applications and conditions for the Riverside Aggregate quarry.",
    ): [
        "I'd like the paperwork that allowed the gravel pit at Riverside to operate",
        "license for rock extraction riverside",
        "Dear Sir, under the records law please send the quarry's permits from 2023 to 2025. Thanks, Jo",
    ],
    (
        "Tamarack Sawmill inspection reports",
        "Reports by our inspectors on dust, noise and runoff at the sawmill.",
    ): [
        "what did you find when you visited the lumber mill",
        "tamarak site visits",
        "compliance checks at the timber plant",
    ],
    (
        "Complaints about the Kettle Point Asphalt Plant",
        "Residents' complaints of odor and smoke, with our replies.",
    ): [
        "neighbours reporting bad smells from the tarmac factory",
        "Has anyone else objected to the fumes at Kettle Point?",
    ],
    ("Drinking water test results", "Laboratory results for lead and copper in public schools' taps."): [
        "is there lead in the water fountains at my kid's school",
        "heavy metal sampling in classrooms' water",
    ],
    ("The Director's travel expenses", "Airfare, hotel and meal receipts claimed by the Director."): [
        "how much the head of the agency spent on trips",
        "reimbursements for flights and lodging",
    ],
    ("Blue Ridge landfill groundwater monitoring", "Quarterly samples from the wells around the landfill."): [
        "is the dump leaking into the aquifer",
        "well testing near the Blue Ridge garbage site",
    ],
}
ELSEWHERE = [
    "police body camera footage of my arrest",
    "my own personnel file",
    "Please send all records and documents. Thank you.",
    "traffic counts for the highway bridges",
    "contracts for office software",
    "hunting licenses issued last year",
    "minutes of the zoning board",
    "emails about the budget",
]


@pytest.fixture
def library(office, supervisor):
    for title, description in RECORDS:
        production = Production.objects.create(status="released_in_full", produced_on=date(2025, 1, 1))
        stored = storage.keep([title.encode()])
        production.files.create(name="records.txt", checksum=stored.checksum, size=stored.size)
        publish_production(production, supervisor, title, description, leaves_out="Home addresses.")


@pytest.fixture
def embedder():
    return load_embedder() or pytest.skip("The embedding model is not here.")


def titles(text):
    return [one.title for one in suggestions_for(text)]


def test_a_record_is_found_in_other_words_and_others_are_left_alone(library, embedder):
    missed = [text for (title, _), texts in RECORDS.items() for text in texts if titles(text)[:1] != [title]]
    assert missed == []
    assert [text for text in ELSEWHERE if titles(text)] == []


def test_without_the_embedding_model_its_own_words_find_it(monkeypatch, request):
    monkeypatch.setenv("FOIA_EMBEDDING_MODEL", "off")
    request.getfixturevalue("library")
    assert titles("inspections of the Tamarack sawmill") == ["Tamarack Sawmill inspection reports"]
    assert [text for text in ELSEWHERE if titles(text)] == []


def test_it_says_what_is_left_to_ask_for(library):
    one = suggestions_for("The Riverside quarry permit file, from March 2022 to 2025")[0]
    assert (one.covers, one.leaves_out) == ("2023 to June 2024", "Home addresses.")
    assert one.days_left_out == "March 2022 to December 2022 and July 2024 to 2025"
    assert one.only_the_rest.endswith(f"I need only {one.days_left_out}, and whatever it leaves out.")
    assert suggestions_for("The Riverside quarry permit file for 2023")[0].days_left_out == ""


def test_a_number_is_found_in_a_published_file_and_in_no_other(office, supervisor):
    publication = published(supervisor, files={"a.txt": b"About permit DP-25-00417."})
    closed(marina_case(topics=("permitting",)), supervisor, {"b.txt": b"About permit DP-25-00999."})
    while file_index.step():
        pass
    assert (titles("DP-25-00417"), titles("DP-25-00999")) == ([publication.title], [])


def test_the_words_are_neither_stored_nor_logged_nor_cached(library, embedder, caplog):
    suggestions_for("warm up")
    cached = embedder._remembered.cache_info().misses
    with caplog.at_level(logging.DEBUG), CaptureQueriesContext(connection) as queries:
        assert titles("Zyxwold wants the quarry permits")
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert "zyxwold" not in caplog.text.lower()
    assert embedder._remembered.cache_info().misses == cached


def test_any_text_is_safe_and_nothing_is_suggested_while_the_library_is_off(library):
    for text in [
        "",
        "\0",
        "%s ' \" --",
        "\ud800",
        "from 0001 to 9999",
        " ".join(f"w{n}x" for n in range(9000)),
    ]:
        assert titles(text) == []
    switch(Feature.PUBLIC_LIBRARY, on=False, actor=None)
    assert titles("Riverside quarry permit file") == []


@pytest.mark.parametrize(
    ("first", "last", "said"),
    [
        ("2023-01-01", "2023-12-31", "2023"),
        ("2023-01-01", "2023-06-30", "January 2023 to June 2023"),
        ("2024-02-01", "2024-02-29", "February 2024"),
        ("2023-03-04", "2024-12-31", "4 March 2023 to 2024"),
        ("2023-05-01", "2023-05-01", "1 May 2023"),
        ("0001-01-01", "2022-12-31", "2022 and earlier"),
    ],
)
def test_a_period_is_said_as_people_say_it(first, last, said):
    assert round_period(Window(date.fromisoformat(first), date.fromisoformat(last))) == said
