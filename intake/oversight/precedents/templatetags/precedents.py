from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from intake.oversight.precedents.entries import MOST_CHARACTERS
from intake.oversight.precedents.roots import occurrences
from intake.triage.reading.result import Span

register = template.Library()

_LENGTH = 280
_LEAD = 60


@register.filter
def excerpt(text: str, roots: frozenset[str] | None) -> SafeString:
    """The stretch of a text that has most of the words, with each of them marked."""
    text = " ".join(text[:MOST_CHARACTERS].split())
    spans = occurrences(text, roots) if roots else []
    shown = _best_stretch(text, spans)
    html, position = SafeString("… " if shown.start else ""), shown.start
    for span in spans:
        if position <= span.start and span.end <= shown.end:
            html += format_html("{}<mark>{}</mark>", text[position : span.start], span.of(text))
            position = span.end
    return html + escape(text[position : shown.end] + (" …" if shown.end < len(text) else ""))


def _best_stretch(text: str, spans: list[Span]) -> Span:
    def variety(index: int) -> int:
        reach = spans[index].start + _LENGTH - _LEAD
        return len({span.of(text).lower() for span in spans[index : index + 20] if span.end <= reach})

    anchor = spans[max(range(len(spans)), key=variety)].start if spans else 0
    start = max(min(anchor - _LEAD, len(text) - _LENGTH), 0)
    if start:
        start = text.find(" ", start, anchor) + 1 or start
    end = start + _LENGTH
    if end < len(text) and (space := text.rfind(" ", end - _LEAD, end)) > 0:
        end = space
    return Span(start, min(end, len(text)))
