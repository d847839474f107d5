from unicodedata import normalize

from django.urls import reverse

from tests.support.cases import partial_case
from tests.support.pages import words

FINDS = {
    "jose nunez": "J",
    "NÚÑEZ": "J",
    "Raman, Priya": "P",
    "priya - raman.": "P",
    '"the quarry road"': "J",
    "“road, quarry”": "P",
    "quarry road": "JP",
    '"quarry road': "JP",
    "o'brien soren": "P",
    "zoe's": "J",
    "ИВАНОВ": "P",
    "50%": "P",
    "(a+b)^[c]\\": "",
    "%": "P",
    "a" * 5000: "",
}


def test_the_queue_finds_words_however_they_are_written(office, officer, signed_in):
    cases = {
        "J": partial_case(requester_name="José Núñez", text=normalize("NFD", "The quarry\nroad by Zoë's")),
        "P": partial_case(requester_name="Priya Raman", text="Søren O’Brien, Иванов: 50% of road quarry"),
    }
    client = signed_in(officer)

    def found(sought):
        listed = client.get("/", {"q": sought}).context["cases"]
        return "".join(key for key, case in cases.items() if case in listed)

    assert {sought: found(sought) for sought in FINDS} == FINDS


def test_the_log_finds_words_in_any_order(office, officer, signed_in):
    assert "P-001" in words(signed_in(officer).get(reverse("priors"), {"q": "permitting Riverside"}))
