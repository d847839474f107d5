"""Seeded mangling. FUZZ_TIMES=50 runs each fuzz test fifty times as long."""

import os
import signal
from contextlib import contextmanager
from random import Random

ODD_PIECES = (
    *"\0\r\n\t \x0b\x1a\x85\xa0\u2028\u202e\ufeff\u0301İßﬁ²٣①𝟗\"'\\/<>&;,:=-_.*#@()[]{}%",
    "\r\n",
    "9" * 5000,
    "0000-00-00",
    "31/12/9999",
    "0001-01-01",
    "1e999",
    "-1",
    "&#0;",
    "&#xd800;",
    "&#99999999999;",
    "<!--",
    "<![",
)


def chances(seed, rounds):
    """A generator of its own for each round, so that a failure's round number is enough to repeat it."""
    return (Random(f"{seed} {number}") for number in range(rounds * int(os.environ.get("FUZZ_TIMES", "1"))))


def mangled(text, chance, pieces=()):
    for _ in range(chance.randint(1, 6)):
        at, other = chance.randrange(len(text) + 1), chance.randrange(len(text) + 1)
        piece = chance.choice(
            [chance.choice(ODD_PIECES), chance.choice(pieces or [""]), text[other:][:30], ""]
        )
        text = text[:at] + piece + text[at + chance.choice((0, 0, 1, 12)) :]
    return text


def pumped(text, chance, length):
    """With a few characters repeated up to that length, which is what makes a pattern run away."""
    at = chance.randrange(len(text))
    piece = chance.choice([text[at : at + chance.randint(1, 8)], chance.choice(ODD_PIECES)[:10]])
    return text[:at] + piece * (length // len(piece)) + chance.choice(["", "!"]) + text[at:]


class RunawayError(BaseException):
    """No Exception, which a parser might catch and report as a damaged file."""


@contextmanager
def no_runaway(what, seconds=10):
    """The limit, in processor time, is only there to end a hang; it is no measure of speed."""

    def give_up(*_):
        raise RunawayError(repr(what)[:500])

    before = signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
