import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from lxml import html

from intake.casework.decisions.actions import send_back
from intake.oversight.precedents import views
from intake.oversight.precedents.templatetags.precedents import excerpt
from intake.triage.repeats.terms import terms_in
from tests.support.cases import confirm_case, proposed_case
from tests.support.pages import words
from tests.support.precedents import index_everything, override

pytestmark = pytest.mark.usefixtures("office", "no_model")


@pytest.fixture
def client(signed_in, officer):
    return signed_in(officer)


def test_matches_are_marked_and_the_missing_model_is_named(client, officer):
    override(proposed_case(text="<b>Café</b> vapours, please"), "The vapor log was lost", officer)
    index_everything()
    response = client.get("/precedents/", {"q": "cafe vapor"})
    assert html.fromstring(response.content).xpath("//li/p/mark/text() | //blockquote/mark/text()") == [
        "Café",
        "vapours",
        "vapor",
    ]
    assert b"<b>" not in response.content
    assert "keyword only" in words(response)


def test_when_nothing_is_close_nothing_is_shown_unless_it_is_asked_for(client):
    proposed_case(text="Owls")
    index_everything()
    response = client.get("/precedents/", {"q": "knitting patterns for toy owls"})
    assert "Nothing is close" in words(response)
    assert "RQ-0001" not in words(response)
    (weak,) = html.fromstring(response.content).xpath("//a[text()='Show weak matches']/@href")
    assert "RQ-0001" in words(client.get(f"/precedents/{weak}"))


def test_any_text_is_safe(client):
    proposed_case(text="Owls OR herons NEAR 漢字 ß ² İ o'brien")
    index_everything()

    @settings(max_examples=40, suppress_health_check=[HealthCheck.too_slow])
    @given(st.text() | st.text("\"'\\*:^&|!()<->{}+_% \0ow漢字ß²İ"))
    @example('" OR words:* NEAR(')
    @example("o'brien'; -- %s \\")
    @example("x" * 5000)
    def check(text):
        assert client.get("/precedents/", {"q": text}).status_code == 200

    check()
    for text in ('"owls"', "owls*", "(owls & !herons)", "漢字", "O’Brien", "owls\0"):
        assert "RQ-0001" in words(client.get("/precedents/", {"q": text}))


def test_results_are_paged_in_a_fixed_number_of_queries(client, officer, monkeypatch):
    def second_page(size):
        monkeypatch.setattr(views, "PAGE_SIZE", size)
        with CaptureQueriesContext(connection) as captured:
            response = client.get("/precedents/", {"q": "owls", "page": 2})
        return words(response, "//h2//span").split(), b'rel="next"' in response.content, len(captured)

    for _ in range(6):
        confirm_case(proposed_case(text="Owls"), officer)
    index_everything()
    client.get("/precedents/")
    *shown, queries = second_page(1)
    assert shown == [["RQ-0005"], True]
    assert second_page(3) == (["RQ-0003", "RQ-0002", "RQ-0001"], False, queries)


def test_a_bad_date_is_explained(client):
    response = client.get("/precedents/", {"q": "owls", "first": "soon"})
    assert response.status_code == 422
    assert "From: Enter a real date" in words(response)


def test_similar_requests_are_decided_cases_with_superseded_decisions_marked(client, officer, supervisor):
    earlier, undecided, case = (proposed_case(text="Surveys of nesting owls") for _ in range(3))
    send_back(override(earlier, "The old survey was partial", officer), "It was whole", actor=supervisor)
    confirm_case(earlier, officer), confirm_case(case, officer)
    index_everything()
    response = client.get(f"/requests/{case}/similar/")
    assert words(response, "//tbody//th") == earlier.reference != undecided.reference
    assert "Superseded Overridden: New search" in words(response, "//tbody")
    assert "Confirmed: Already searched" in words(response, "//tbody")


def test_an_excerpt_is_cut_around_the_most_words():
    text = f"owl {'filler ' * 100}an owl & a heron {'filler ' * 100}"
    shown = excerpt(text, frozenset(terms_in("owls herons")))
    assert "an <mark>owl</mark> &amp; a <mark>heron</mark> filler" in shown
    assert (shown[:8], shown[-8:]) == ("… filler", "filler …")
    assert len(shown) < 330
