"""Tell whether the index was written by the code that now searches it."""

from functools import cache
from hashlib import sha256
from inspect import getsource

from intake.oversight.precedents import entries, roots
from intake.triage.reading import cleaning, words


@cache
def recipe() -> str:
    """A digest of the source, since no sample of words would show every change to their roots."""
    return sha256("".join(map(getsource, (cleaning, words, roots, entries))).encode()).hexdigest()
