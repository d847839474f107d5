"""Find words in a request's text, and quote it without saying who is asking."""

import re
from collections.abc import Iterable, Iterator

from directive.engine.scope import NAME_LISTS, Axis
from intake.casework.cases.models import Case
from intake.triage.reading.result import Question, Reading, ReadItem, Span

LEFT_OUT = "[requester]"
_RUNS = re.compile(r"\d+|[^\W\d_]+")
_TITLES = r"(?:Mr|Mrs|Ms|Mx|Miss|Dr|Prof)\.?\s+"
_INITIAL = r"(?:[^\W\d_]\.?\s+)?"


def occurrences(phrase: str, text: str) -> list[Span]:
    """Wherever its runs of letters and digits stand, whatever their case and whatever parts them."""
    runs = _RUNS.findall(phrase)
    return _matches(r"[\W_]{0,4}".join(map(re.escape, runs)), text) if runs else []


def words_at_issue(question: Question, text: str) -> str:
    return (question.span.of(text) if question.span else "") or question.phrase


def spans_of(item: ReadItem, reading: Reading, text: str) -> tuple[Span, ...]:
    """Where an item is asked for, as nearly as the reading can tell."""
    return item.words or reading.passages or (Span(0, len(text)),)


def guessed(item: ReadItem, axis: Axis) -> set[str]:
    """Its terms that no word names, and that some were only taken to mean."""
    found = [one for one in item.evidence if one.field == axis]
    return {one.key for one in found} - {one.key for one in found if one.how != "meaning"}


def guessed_matter_keys(reading: Reading) -> list[str]:
    """A matter found by a part of its name, or by its description, is too little to send records on."""
    return sorted(
        {key for item in reading.items for key in guessed(item, "matters") if key in item.stated.matters}
    )


class Quoter:
    """Quotes a requester for a custodian, with their own details left out."""

    def __init__(self, text: str, case: Case, reading: Reading) -> None:
        """`reading` is of `text`, which the requester wrote."""
        self.text = text
        # A firm may ask about itself. There its name is what to search for, and gives nobody away.
        wanted = list(_asked_about(reading, text))
        from_form = (
            span
            for span in particulars_in(case, text)
            if not any(one.start <= span.start and span.end <= one.end for one in wanted)
        )
        self._hidden = sorted({*reading.requester_details, *from_form})

    def quote(self, span: Span) -> str:
        pieces, at = list[str](), span.start
        for hidden in self._hidden:
            if hidden.end <= at or hidden.start >= span.end:
                continue
            between = self.text[at : max(at, hidden.start)]
            if not pieces or _RUNS.search(between):
                pieces += [between, LEFT_OUT]
            at = hidden.end
        return "".join([*pieces, self.text[at : span.end]]).strip()

    def quotes(self, spans: Iterable[Span]) -> list[str]:
        """In the order of the text. Spans with only spaces or punctuation between them are one quote."""
        joined: list[Span] = []
        for span in sorted(spans):
            if joined and not _RUNS.search(self.text[joined[-1].end : span.start]):
                joined[-1] = Span(joined[-1].start, max(joined[-1].end, span.end))
            else:
                joined.append(span)
        return [quote for span in joined if (quote := self.quote(span)) not in ("", LEFT_OUT)]

    def phrase(self, words: str) -> str:
        """Words that were copied from the text, on one line."""
        start = self.text.find(words)
        return " ".join((self.quote(Span(start, start + len(words))) if start >= 0 else words).split())


def quoted_answers(case: Case) -> list[str]:
    """What the requester said when asked to clarify."""
    texts = (answer.text for answer in case.answers.all())
    return [Quoter(text, case, Reading("form")).quote(Span(0, len(text))) for text in texts]


def _asked_about(reading: Reading, text: str) -> Iterator[Span]:
    for item in reading.items:
        shown = {(found.field, found.key) for found in item.evidence}
        yield from (found.span for found in item.evidence)
        for kind in NAME_LISTS:
            for name in item.stated.stated(kind):
                if (kind, name) not in shown:
                    yield from occurrences(name, text)[:1]


def particulars_in(case: Case, text: str) -> Iterator[Span]:
    """A single word of a name counts only after a title or as a signature: a Mr Park is not every park."""
    address = case.requester_address.splitlines()
    name = _RUNS.findall(case.requester_name)
    for phrase in (case.requester_email, case.requester_org, case.requester_name, *address):
        yield from occurrences(phrase, text)
    if len(name) > 1:
        first, last = re.escape(name[0]), re.escape(name[-1])
        either = f"(?:{first}|{last})"
        forms = (
            rf"{first}\s+{_INITIAL}{last}",
            rf"{last},?\s+{_INITIAL}{first}",
            _TITLES + either,
            rf"(?m:^){either}(?=[ \t.]*(?m:$))",
        )
        yield from _matches("|".join(forms), text)


def _matches(pattern: str, text: str) -> list[Span]:
    found = re.finditer(rf"(?<![^\W_])(?:{pattern})(?![^\W_])", text, re.IGNORECASE)
    return [Span(*match.span()) for match in found]
