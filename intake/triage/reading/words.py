"""Words, and the forms under which they are compared."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

import snowballstemmer

from intake.triage.reading.cleaning import clean

_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*(?:(?<=s)'(?!\w))?|&")
_SLIGHT = re.compile(r"the|an?|of|and|or|that|its?|their|his|her|our|my|they|you|was|were|got|been")
_SPELLINGS = tuple(
    (re.compile(british), american)
    for british, american in (
        (r"(?<=\w{3})our(?=$|hood|ing|ed|al|er)", "or"),
        (r"(?<=\w{2}[tb])re$", "er"),
        (r"(?<=\w{4})is(?=e$|ed$|ing$|ation)", "iz"),
        (r"(?<=lic|def|off)enc(?=e|ing)", "ens"),
        (r"(?<=\w{2}[ea])ll(?=ing$|ed$|er$|or$|ment$)", "l"),
        (r"gramme$", "gram"),
        (r"logue$", "log"),
    )
)


@dataclass(frozen=True, slots=True)
class Word:
    start: int
    end: int
    text: str
    # In lower case, singular, without its possessive, and in one spelling.
    form: str

    @property
    def capitalised(self) -> bool:
        return self.text[0].isupper()

    @property
    def possessive(self) -> bool:
        return self.text.endswith(("'s", "'S", "'"))


def split_words(text: str) -> list[Word]:
    """The words of clean text."""
    return [Word(*match.span(), match[0], form_of(match[0])) for match in _WORD.finditer(text)]


def forms_of(phrase: str) -> tuple[str, ...]:
    return tuple(form_of(word) for word in _WORD.findall(clean(phrase).text))


def roots_of(phrase: str) -> list[str]:
    """The roots of the words that carry a phrase's meaning."""
    return [root(form) for form in forms_of(phrase) if not _SLIGHT.fullmatch(form)]


@lru_cache(maxsize=32768)
def form_of(word: str) -> str:
    form = word.lower().removesuffix("'s").replace("'", "")
    if len(word) > 2 and word[-1] == "s" and word[:-1].isupper() and word.isalpha():
        form = form[:-1]
    elif len(form) > 4 and form.endswith("ies"):
        form = form[:-3] + "y"
    elif form.endswith(("sses", "ches", "shes", "xes", "buses", "puses")):
        form = form[:-2]
    elif len(form) > 3 and form.endswith("s") and not form.endswith(("ss", "us", "is")):
        form = form[:-1]
    for british, american in _SPELLINGS if len(form) > 4 else ():
        form = british.sub(american, form)
    return _variants().get(form, form)


@lru_cache(maxsize=32768)
def root(form: str) -> str:
    """What "inspect", "inspector" and "inspection" share."""
    stemmer = snowballstemmer.stemmer("english")  # It keeps state, so threads cannot share one.
    stem: str = stemmer.stemWord(form)
    # Snowball leaves the ending that names who does a thing.
    return stemmer.stemWord(f"{stem[:-2]}ing") if len(stem) > 5 and stem.endswith(("er", "or")) else stem


@cache
def _variants() -> dict[str, str]:
    lines = files("intake.triage.reading").joinpath("english/variants.txt").read_text("utf-8").splitlines()
    entries = (line.split() for line in lines if not line.startswith("#"))
    return {variant: word for word, *variants in entries for variant in variants}
