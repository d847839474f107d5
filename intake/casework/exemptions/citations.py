"""Citations as cases keep them: text, whether it was picked from the list or typed."""

import re
from collections.abc import Iterable

from intake.casework.exemptions.models import Exemption

_NUMBER = r"\(?(?:7\)? ?\(?[A-F]\)?|[1-9]\)?)(?![\w-]|\.\d)"
_US_FEDERAL = re.compile(
    # Another law's paragraph (b), as in "552a(b)(3)" or "§ 107(b)(1)", follows its own section's number.
    rf"(?:\b552 ?\(b\)|(?<![\w(])(?<!\d\d )\(?b\)?|\bex(?:emptions?|s?\.)?)[ -]?"
    rf"(?P<numbers>{_NUMBER}(?:(?:,|,? and| ?&| ?/) ?{_NUMBER})*)",
    re.IGNORECASE,
)


def each_once(citations: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, (" ".join(citation.split()) for citation in citations))))


def descriptions() -> dict[str, str]:
    """Each listed citation, spelt out as a letter gives it."""
    return {exemption.citation: str(exemption) for exemption in Exemption.objects.all()}


def us_federal_numbers(citation: str) -> list[str]:
    """Which of 5 U.S.C. 552(b) it names, however it was typed: "b6 and Ex. 7c" gives "6" and "7(C)"."""
    return each_once(
        f"{digit}({letter.upper()})" if letter else digit
        for found in _US_FEDERAL.finditer(citation)
        for digit, letter in re.findall(r"(\d)(?:(?<=7)\)? ?\(?([A-Fa-f])\b)?", found["numbers"])
    )
