"""The part of a request that the model is shown, and the only place where its quotes may be found."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from intake.triage.reading.result import Reading, Span

# Letters and digits, with any accents and invisible characters that stand among them.
_WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufeff])*")
_COMMON = frozenset(
    """a about all also an and any are as at be by copies copy document documents for from had has have i
    in is it its me my not of on or other our please record records request send that the their them
    these they this those to us was we were what which who with you your s""".split()  # noqa: SIM905
)


def words_of(text: str) -> tuple[str, ...]:
    """The words, without case, accents or punctuation, none of which models copy faithfully."""
    return tuple(_fold(word) for word in _WORD.findall(text))


def stems_of(text: str) -> set[str]:
    """Rough stems of the words that carry meaning."""
    return {word.removesuffix("s")[:5] for word in words_of(text) if word not in _COMMON}


def overlap(first: Span, second: Span) -> bool:
    return first.start < second.end and second.start < first.end


class Excerpt:
    """The passages that hold the ask, less any instructions to the desk."""

    def __init__(self, original: str, offline: Reading) -> None:
        self.original = original
        passages = offline.passages or (Span(0, len(original)),)
        self._spans = [span for span in _without(passages, offline.instructions) if span.of(original).strip()]
        self.text = "\n".join(span.of(original).strip() for span in self._spans)

    def find(self, quote: str) -> list[Span]:
        """Each place where these words stand, whole and in order, inside one passage. Plurals aside."""
        wanted, found = tuple(word.removesuffix("s") for word in words_of(quote)), []
        for span in self._spans if wanted else ():
            matches = list(_WORD.finditer(self.original, span.start, span.end))
            words = tuple(_fold(match[0]).removesuffix("s") for match in matches)
            found += [
                Span(matches[at].start(), matches[at + len(wanted) - 1].end())
                for at in range(len(words))
                if words[at] == wanted[0] and words[at : at + len(wanted)] == wanted
            ]
        return found


def _fold(word: str) -> str:
    if word.isascii():
        return word.lower()
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word.casefold())))


def _without(passages: Sequence[Span], cuts: Sequence[Span]) -> Iterator[Span]:
    joined: list[Span] = []
    for passage in sorted(passages):
        if joined and passage.start <= joined[-1].end:
            joined[-1] = Span(joined[-1].start, max(joined[-1].end, passage.end))
        else:
            joined.append(passage)
    ordered_cuts = sorted(cuts)
    for passage in joined:
        start = passage.start
        for cut in (cut for cut in ordered_cuts if overlap(cut, passage)):
            if start < cut.start:
                yield Span(start, cut.start)
            start = max(start, cut.end)
        if start < passage.end:
            yield Span(start, passage.end)
