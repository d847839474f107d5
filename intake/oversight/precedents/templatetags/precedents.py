from collections.abc import Iterable
from typing import Any, cast

from django import template
from django.template import Context
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from intake.casework.cases.models import Case
from intake.oversight.precedents.entries import MOST_CHARACTERS
from intake.oversight.precedents.models import Repeat
from intake.oversight.precedents.panel import Panel
from intake.triage.reading.result import Span
from intake.triage.repeats.terms import occurrences

register = template.Library()

_LENGTH = 280
_LEAD = 60


@register.simple_tag(takes_context=True)
def asked_before(context: Context, case: Case) -> Panel:
    """One for the whole page, however many of its parts ask."""
    whole_page: dict[Any, Any] = context.render_context.dicts[0]
    if (panel := whole_page.get(key := f"asked_before {case.pk}")) is None:
        panel = whole_page[key] = Panel(case)
    return cast(Panel, panel)


@register.simple_tag(takes_context=True)
def custodians_of_similar(context: Context, case: Case) -> dict[str, list[str]]:
    return asked_before(context, case).custodians() if case.is_open and not case.is_being_read else {}


@register.simple_tag
def likely_repeats(cases: Iterable[Case]) -> set[int]:
    """The numbers of those that seem to repeat an earlier request."""
    return set(Repeat.objects.filter(case__in=[case.pk for case in cases]).values_list("case", flat=True))


@register.filter
def excerpt(text: str, terms: frozenset[str] | None) -> SafeString:
    """The stretch of a text that has most of the words, with each of them marked."""
    text = " ".join(text[:MOST_CHARACTERS].split())
    spans = occurrences(text, terms) if terms else []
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
