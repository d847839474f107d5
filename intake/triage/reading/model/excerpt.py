"""The part of a request that the model is shown, and the only place where its quotes may be found."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property

from intake.triage.reading.result import Reading, Span

# Letters and digits, with any accents and invisible characters that stand among them.
_WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufeff])*")
_ELLIPSIS = re.compile(r"\.{3}|…")
# A longer text is mostly attachments and quoted mail, so only its ask is sent.
SENT_WHOLE = 8_000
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


def within(inner: Span, spans: Iterable[Span]) -> bool:
    return any(span.start <= inner.start and inner.end <= span.end for span in spans)


class Excerpt:
    """The whole text or, of a long one, the passages that hold the ask. Less any instructions to the desk."""

    def __init__(self, original: str, offline: Reading) -> None:
        self.original = original
        self.is_whole = len(original) <= SENT_WHOLE or not offline.passages
        asking = (*offline.passages, *(asked.span for asked in offline.questions if asked.span))
        passages = (Span(0, len(original)),) if self.is_whole else asking
        self._spans = [span for span in without(passages, offline.instructions) if span.of(original).strip()]
        self.text = "\n".join(span.of(original).strip() for span in self._spans)

    @cached_property
    def words(self) -> list[Span]:
        found = (
            match for span in self._spans for match in _WORD.finditer(self.original, span.start, span.end)
        )
        return [Span(*match.span()) for match in found]

    @cached_property
    def _forms(self) -> tuple[str, ...]:
        return tuple(_fold(word.of(self.original)).removesuffix("s") for word in self.words)

    def find(self, quote: str) -> list[Span]:
        """Each place where these words stand, whole and in order. Plurals aside."""
        wanted = tuple(word.removesuffix("s") for word in words_of(quote))
        return [
            Span(self.words[at].start, self.words[at + len(wanted) - 1].end)
            for at, form in enumerate(self._forms if wanted else ())
            if form == wanted[0] and self._forms[at : at + len(wanted)] == wanted
        ]

    def find_stretch(self, quote: str) -> list[Span]:
        """As `find`, for a quote that may be shortened to "its first words ... its last words"."""
        first, *rest = [piece for piece in _ELLIPSIS.split(quote) if words_of(piece)] or [""]
        if whole := self.find(quote):
            return whole
        stretches = self.find(first)
        for piece in rest:
            ends = self.find(piece)
            # Each end takes the nearest start, so that a stretch is never longer than it was meant.
            nearest = {
                end: start
                for start in stretches
                if (end := next((end for end in ends if end.start >= start.end), None))
            }
            stretches = [Span(start.start, end.end) for end, start in nearest.items()]
        return stretches


def _fold(word: str) -> str:
    if word.isascii():
        return word.lower()
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word.casefold())))


def joined(spans: Iterable[Span], gap: int = 2) -> list[Span]:
    """In order, with those that are at most `gap` characters apart made one."""
    found: list[Span] = []
    for span in sorted(spans):
        if found and span.start - found[-1].end <= gap:
            found[-1] = Span(found[-1].start, max(found[-1].end, span.end))
        else:
            found.append(span)
    return found


def without(spans: Iterable[Span], cuts: Iterable[Span]) -> Iterator[Span]:
    ordered_cuts = sorted(cuts)
    for span in joined(spans, gap=0):
        start = span.start
        for cut in (cut for cut in ordered_cuts if overlap(cut, span)):
            if start < cut.start:
                yield Span(start, cut.start)
            start = max(start, cut.end)
        if start < span.end:
            yield Span(start, span.end)
