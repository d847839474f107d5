"""A marker goes into every field and file of the demo that is not listed here, and no stranger sees it.

The fields are taken from the models, so a new one is private until it is listed.
"""

import re
from datetime import date

import pytest
from django.apps import apps
from django.db import DatabaseError, models, transaction
from django.db.models.functions import Concat, Left
from django.test import Client

from foia import storage
from intake.api.public.library.models import Publication, PublishedFile
from intake.api.public.library.suggestions import suggestions_for
from intake.casework.cases.actions.opening import add_note
from intake.casework.cases.models import Case
from intake.office.demo.playing import play
from intake.office.demo.sample import sample_office, script
from intake.office.setup.loading import load_office
from intake.oversight.file_index import chores as file_index
from tests.support.crawling import body_of, crawl
from tests.support.library import read_published_files
from tests.support.precedents import index_everything
from tests.support.time_travel import make_it

MARKER = "Zyxwold"
PUBLIC = {
    "library.Publication": {"title", "description", "leaves_out"},
    "library.PublishedFile": {"name", "checksum"},
    "library.PublishedPage": {"words", "text"},
    "library.PublicationTerm": {"term"},
    "library.LogSummary": {"text"},
    "cases.Case": {"reference"},
    "searches.Closing": {"outcome"},
    # The office's name and address.
    "directive.Revision": {"rules"},
    "letters.OfficeStationery": {"content"},
}
# These say what may be shown, so a marker in them would leave nothing to look at.
SWITCHES = {
    "priors.Production": {"restricted"},
    "searches.ProductionFile": {"checksum"},
    "searches.Inspection": {"findings"},
    "library.LibraryIndex": {"code_version"},
}
ASKED = [
    "foundry inspections 2019 to 2021",
    "smells from the dairy",
    "baghouse",
    "IR-25-04417",
    "quarry permit",
]


def marked(value):
    if isinstance(value, dict):
        return {key: marked(one) for key, one in value.items()}
    if isinstance(value, list):
        return [marked(one) for one in value] or [MARKER]
    return f"{MARKER} {value}" if isinstance(value, str) else value


def private_fields(model):
    """Less the keys that other rows point to."""
    listed = PUBLIC.get(model._meta.label, set()) | SWITCHES.get(model._meta.label, set())
    links = model._meta.get_fields(include_hidden=True)
    listed |= {link.field_name for link in links if isinstance(link, models.ManyToOneRel)}
    return [
        field
        for field in model._meta.concrete_fields
        if isinstance(field, models.CharField | models.TextField | models.JSONField)
        and not (field.choices or field.primary_key or field.name in listed)
    ]


def plant(rows, field, value):
    try:
        with transaction.atomic():
            return rows.update(**{field.name: value})
    except DatabaseError:
        return 0


def plant_in_field(field):
    """How many rows took it. A constraint may keep it blank in some, and the trail refuses changes."""
    rows = field.model._base_manager.all()
    if isinstance(field, models.JSONField):
        values = list(rows.values_list("pk", field.name))
        return sum(plant(rows.filter(pk=pk), field, marked(value)) for pk, value in values)
    text = Concat(models.Value(f"{MARKER} "), field.name, output_field=models.TextField())
    text = Left(text, field.max_length) if field.max_length else text
    return plant(rows, field, text) or plant(rows.exclude(**{field.name: ""}), field, text)


def plant_in_fields():
    return {
        str(field) for model in apps.get_models() for field in private_fields(model) if plant_in_field(field)
    }


def plant_in_files():
    private = storage.checksums_in_use() - set(PublishedFile.objects.values_list("checksum", flat=True))
    for checksum in private:
        storage.path_of(checksum).write_text(f"{MARKER} ZX-25-99417")
    return private


def headers_of(response):
    return sorted(
        (name, value)
        for name, value in response.items()
        if name != "X-Trace-Id" or not re.fullmatch("[0-9a-f]+", value)
    )


def all_that_a_stranger_sees():
    client = Client()
    starts = ["/public/", "/public/library/", "/public/log/"]
    seen = {
        address: f"{response.status_code} {headers_of(response)} {body.decode('latin-1')}"
        for address, response, body in crawl(client, starts, lambda link: link.startswith("/public/"))
    }
    for text in [*ASKED, MARKER, "ZX-25-99417"]:
        searched = body_of(client.get("/public/library/", {"q": text})).decode()
        seen[f"search {text}"] = searched.replace(f'value="{text}"', "")
        seen[f"suggestions {text}"] = repr(suggestions_for(text))
    return seen


def showing_the_marker(seen):
    return [place for place, content in seen.items() if MARKER.lower() in content.lower()]


@pytest.mark.slow
def test_no_public_page_feed_header_or_suggestion_shows_it(officer, supervisor, admin, monkeypatch, settings):
    settings.PUBLIC_RATE = 0
    make_it(monkeypatch, "2026-10-05")
    load_office(sample_office(date(2026, 10, 5)))
    play(script(date(2026, 10, 5)))
    read_published_files()
    before = all_that_a_stranger_sees()
    assert {"/public/library/feed/", "/public/log/csv/", "/public/library/1/zip/"} <= {
        place.replace(str(Publication.objects.earliest("pk").pk), "1") for place in before
    }
    assert "Harlow Foundry" in before[f"suggestions {ASKED[0]}"]
    assert "Furnace stack test" in before["search baghouse"]

    # The desk's private indexes take in the marker too.
    assert plant_in_files()
    monkeypatch.setattr(
        "intake.oversight.file_index.actions.pages_safely", lambda _, path: [(1, path.read_text("latin-1"))]
    )
    while file_index.step():
        pass
    Case.objects.update(text=f"{MARKER} foundry inspections, and smells from the dairy")
    for case in Case.objects.filter(log_summary__isnull=False):
        add_note(case, f"{MARKER}, in the trail", actor=officer)
    index_everything()
    planted = plant_in_fields()
    assert {"cases.Case.requester_name", "priors.Prior.people", "searches.Closing.note"} <= planted

    after = all_that_a_stranger_sees()
    assert showing_the_marker(after) == []
    # Nor did anything else move, such as the order of the suggestions. The form has a new key each time.
    assert [place for place in before if before[place] != after[place] and "/request/" not in place] == []

    Publication.objects.update(title=MARKER)
    assert {"/public/library/", "/public/library/feed/"} <= set(
        showing_the_marker(all_that_a_stranger_sees())
    )
