"""The earlier requests and priors that a request quotes. Only a pointer: it is never scope."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, TypeVar

from django.db.models import Q, QuerySet
from django.db.models.lookups import In

from intake.casework.cases.models import Case
from priors.endings import LENGTH, Ending
from priors.models import Prior

MOST_SPELLINGS = 400
MOST_LINKS = 20
_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-"))
_TOKEN = re.compile(r"[^\W_]+(?:[-/._][^\W_]+)*")
_CUE = re.compile(r"(?i)(?:#|\b(?:no|number|ref|reference|request|case|file|foia?)\b[.:]?)\s*$")
_PREFIX = re.compile(r"\b([A-Z]{1,8}) $")
_YEAR = r"(?:19|20)\d\d"
_DATE = re.compile(rf"{_YEAR}(?:[-/]{_YEAR})?|\d\d?[-/.]\d\d?[-/.]{_YEAR}|{_YEAR}[-/.]\d\d?[-/.]\d\d?")
# People quote the year and the serial number, and leave out or add the office's prefix.
_YEAR_AND_SERIAL = re.compile(rf"\b{_YEAR}-(?!{_YEAR}$)\d{{4,}}$")

Row = TypeVar("Row", Case, Prior)


class Quoted(NamedTuple):
    words: str
    target: Case | Prior


def quoted_in(case: Case) -> list[Quoted]:
    spellings = dict(islice(_spellings(case.text), MOST_SPELLINGS))
    if not spellings:
        return []
    others = Case.objects.exclude(pk=case.pk).defer("text")
    found = [
        *_exact(others, "reference", spellings),
        *_exact(others, "external_reference", spellings),
        *_exact(Prior.objects.all(), "reference", spellings),
    ]
    settled = {quoted.words for quoted in found} | {case.external_reference}
    short = [one for one in spellings if _YEAR_AND_SERIAL.fullmatch(one) and spellings[one] == one]
    if endings := [one for one in short if one not in settled][:5]:
        found += _by_ending(others, "reference", endings)
        found += _by_ending(others, "external_reference", endings)
        found += _by_ending(Prior.objects.all(), "reference", endings)
    return list({quoted.target: quoted for quoted in found}.values())[:MOST_LINKS]


def cases_quoted_in(text: str) -> list[Case]:
    """Those whose own reference it gives in full, in its order, whatever the office's pattern was."""
    spellings = dict(islice(_spellings(text), MOST_SPELLINGS))
    # A year and serial number cut from a longer reference may be another body's.
    whole = [form for form, words in spellings.items() if not (form != words and words.endswith(form))]
    found = Case.objects.defer("text").in_bulk(whole, field_name="reference")
    return [found[form] for form in whole if form in found]


def _spellings(text: str) -> Iterator[tuple[str, str]]:
    """Each way that a quoted reference may be stored, with the words that quote it."""
    text = text.translate(_DASHES)
    seen: set[str] = set()
    for match in _TOKEN.finditer(text):
        token = match[0]
        if len(token) > 60 or not re.search(r"\d", token):
            continue
        before = text[max(0, match.start() - 20) : match.start()]
        forms = {}
        # A bare number or a date is a reference only where the words before it say so.
        if _CUE.search(before) or not (_DATE.fullmatch(token) or re.fullmatch(r"[\d.]{1,5}", token)):
            forms = dict.fromkeys((token, token.upper(), token.lower()), token)
        if serial := _YEAR_AND_SERIAL.search(token):
            forms[serial[0]] = token
        if prefix := _PREFIX.search(before):
            forms |= {f"{prefix[1]}{joint}{token}": f"{prefix[1]} {token}" for joint in (" ", "-", "")}
        yield from ((form, words) for form, words in forms.items() if form not in seen)
        seen.update(forms)


def _exact(rows: QuerySet[Row], field: str, spellings: dict[str, str]) -> list[Quoted]:
    matching = rows.filter(**{f"{field}__in": spellings}).order_by("pk")[:MOST_LINKS]
    return [Quoted(spellings[getattr(row, field)], row) for row in matching]


def _by_ending(rows: QuerySet[Row], field: str, endings: list[str]) -> list[Quoted]:
    any_ending = Q(*((f"{field}__endswith", f"-{ending}") for ending in endings), _connector=Q.OR)
    indexed = In(Ending(field), [ending[-LENGTH:] for ending in endings])
    return [
        Quoted(ending, row)
        for row in rows.filter(indexed, any_ending).order_by("pk")[:MOST_LINKS]
        for ending in endings
        if getattr(row, field).endswith(ending)
    ]
