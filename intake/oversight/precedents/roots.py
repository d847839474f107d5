"""The words under which a text is indexed, looked up and highlighted.

They are cut here and not by the database, so that SQLite and PostgreSQL find the same things. A root holds
no space, quote or operator, so nothing that is typed reaches either query language.
"""

from intake.oversight.precedents.models import LONGEST_WORD
from intake.triage.reading.cleaning import clean
from intake.triage.reading.result import Span
from intake.triage.reading.words import form_of, forms_of, root, split_words

_EMPTY_WORDS = """
    a about after all also am an and any anything are as at be been before being between but by can could did
    do does during each for from had has have he her his how i if in into is it its me my no not of on or our
    over please she should since so some than that the their them then there these they this those to too
    under up was we were what when where whether which while who whom why will with would you your
"""
_EMPTY = frozenset(map(form_of, _EMPTY_WORDS.split()))


def roots_in(*texts: str) -> dict[str, str]:
    """Each once, in the order of first appearance, with a word that has it."""
    return {_root(word): word for word in telling_words(*texts)}


def telling_words(*texts: str) -> list[str]:
    return list(dict.fromkeys(form for text in texts for form in forms_of(text) if form not in _EMPTY))


def occurrences(text: str, wanted: frozenset[str]) -> list[Span]:
    cleaned = clean(text)
    return [
        cleaned.original(word.start, word.end)
        for word in split_words(cleaned.text)
        if word.form not in _EMPTY and _root(word.form) in wanted
    ]


def _root(form: str) -> str:
    return root(form[:LONGEST_WORD])
