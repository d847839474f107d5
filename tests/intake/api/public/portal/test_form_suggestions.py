import logging

import pytest

from intake.api.public.portal.limits import SUGGESTIONS
from intake.api.public.portal.views import filing
from intake.casework.features.actions import switch
from intake.casework.features.models import Feature
from intake.casework.outsiders.models import FormUse
from intake.casework.searches.actions.withdrawing import recall
from tests.support.erasure import columns_holding
from tests.support.library import TITLE, published
from tests.support.pages import form_values, words
from tests.support.portal import post, send_form, turn_on

FORM = "/public/request/"
DESCRIBED = {"text": "Emails about hiring and pay at Sunset Marina, for Zyxwold", "visit": "v" * 48}


@pytest.fixture
def publication(office, supervisor, monkeypatch):
    monkeypatch.setenv("FOIA_EMBEDDING_MODEL", "off")
    turn_on()
    return published(supervisor)


def saved():
    return FormUse.objects.filter(case=None).count()


def test_words_that_are_not_filed_are_neither_stored_nor_logged(publication, settings, caplog):
    caplog.set_level(logging.DEBUG)
    for address, pressed in [(f"{FORM}suggestions/", {}), (FORM, {}), (FORM, {"rest": publication.pk})]:
        assert TITLE in post(address, **DESCRIBED, **pressed).text
    assert post(FORM, **DESCRIBED, take=publication.pk).url == publication.get_absolute_url()
    assert columns_holding("Zyxwold") == set()
    files = [path.read_bytes() for path in settings.DATA_DIR.rglob("*") if path.is_file()]
    assert "zyxwold" not in f"{caplog.text}{files}".lower()


def test_a_request_is_saved_once_and_not_if_it_is_then_filed(publication):
    for _ in range(2):
        post(FORM, **DESCRIBED, take=publication.pk)
    assert saved() == 1
    send_form(**DESCRIBED)
    assert saved() == 0


@pytest.mark.parametrize("how", ["recalled", "library turned off"])
def test_a_suggestion_that_has_gone_meanwhile_saves_nothing_and_keeps_the_words(publication, supervisor, how):
    if how == "recalled":
        recall(publication.production, "A home address", actor=supervisor)
    else:
        switch(Feature.PUBLIC_LIBRARY, on=False, actor=None)
    page = post(FORM, **DESCRIBED, take=publication.pk)
    assert "no longer suggested" in words(page)
    assert (TITLE in page.text, saved()) == (False, 0)
    assert form_values(page, FORM)["text"][0].strip() == DESCRIBED["text"]


@pytest.mark.parametrize("trouble", ["limit", "fault"])
def test_trouble_with_suggestions_does_not_stand_in_the_way_of_filing(publication, monkeypatch, trouble):
    if trouble == "fault":
        monkeypatch.setattr(filing, "suggestions_for", lambda text: 1 / 0)
    for _ in range(SUGGESTIONS.most if trouble == "limit" else 0):
        SUGGESTIONS.spend("127.0.0.1")
    page = words(post(FORM, **DESCRIBED))
    assert ("Send the request" in page, TITLE in page) == (True, False)
