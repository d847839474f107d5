from datetime import date
from unittest import mock

import pytest

from directive.engine.scope import Item
from intake.oversight.precedents import nearest, ranking
from intake.oversight.precedents.filters import Filters
from intake.oversight.precedents.keywords import Keywords
from intake.oversight.precedents.models import Entry, IndexState
from intake.oversight.precedents.search import search
from intake.triage.repeats import vectors
from tests.support.cases import proposed_case
from tests.support.precedents import index_everything, override

pytestmark = pytest.mark.usefixtures("office", "embedder")
WRECKS = "Records about the removal of abandoned and sunken vessels"
MARINA = Item(matters=("sunset-marina",))


def test_only_a_few_entries_are_compared_word_by_word(monkeypatch):
    monkeypatch.setattr(ranking, "_COMPARED", 3)
    case = proposed_case(MARINA, text=WRECKS)
    index_everything()
    with mock.patch.object(
        Keywords, "likeness_to", autospec=True, side_effect=Keywords.likeness_to
    ) as compare:
        assert search("wrecked boats").rows[0] == case
    assert compare.call_count == 3


def test_the_shortlist_keeps_the_nearest_and_obeys_the_filters(officer, monkeypatch):
    monkeypatch.setattr(nearest, "SHORTLIST", 2)
    monkeypatch.setattr(nearest, "_BLOCK", 7)
    old = proposed_case(MARINA, text=WRECKS, received_on=date(2025, 1, 1))
    index_everything()
    assert search("wrecked boats").rows[0] == old
    new = proposed_case(MARINA, text=WRECKS)
    override(new, "A mailbox was missed", officer)
    index_everything()
    assert search("wrecked boats").rows == [new, old]
    assert search("wrecked boats", Filters(last=date(2025, 1, 1))).rows[0] == old
    for filters in (Filters("request", first=date(2025, 1, 2)), Filters(outcomes=("DISTINCT",))):
        assert search("wrecked boats", filters).rows == [new]
    assert search("wrecked boats", Filters(source="reason")).rows == []


def test_what_was_indexed_without_the_model_is_embedded_once_it_comes(monkeypatch):
    case = proposed_case(MARINA, text=WRECKS)
    with monkeypatch.context() as patch:
        patch.setenv("FOIA_EMBEDDING_MODEL", "off")
        index_everything()
    assert (search("wrecked boats").rows, search("sunken vessel").rows) == ([], [case])
    index_everything()
    assert search("wrecked boats").rows[0] == case


def test_vectors_of_another_model_are_not_used_and_are_replaced(embedder):
    case = proposed_case(MARINA, text=WRECKS)
    index_everything()
    shorter = vectors.sample_of(embedder)[:100]
    Entry.objects.update(vector=shorter)
    IndexState.objects.update(model_sample=shorter)
    assert not search("wrecked boats").by_meaning
    index_everything()
    assert search("wrecked boats").rows[0] == case
