"""Read a file of labelled cases."""

import json
import re
import unicodedata
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, TypeAdapter

from directive.decoding import decode
from directive.engine.policy import Policy
from directive.validation import InputError, IsoDate, parse
from intake.triage.assessment import Assessment, FindPriors, Route, assess
from intake.triage.submission import StatedItem, check_text, reading_of_items


@dataclass(frozen=True)
class LabelledCase:
    id: str
    kind: str
    received: date
    text: str
    # What the labelled reading leads to.
    key: Assessment
    # Only priors produced before this day count.
    priors_before: date | None = None
    # Where the key is to ask about an unlisted name, what it is also right to propose.
    proposed_key: Assessment | None = None

    def key_for(self, answer: Assessment) -> Assessment:
        return self.proposed_key if self.proposed_key and answer.route == "propose" else self.key


_Items = Annotated[list[StatedItem], BeforeValidator(lambda items: items or [])]


class _Line(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str
    kind: str | None = None
    received: IsoDate
    text: str
    route: Route
    items: _Items = []
    or_items: _Items = []
    priors_before: IsoDate | None = None


_LINE = TypeAdapter(_Line)


def produced_before(day: date | None, find_priors: FindPriors) -> FindPriors:
    return lambda demand: [prior for prior in find_priors(demand) if day is None or prior.produced_on < day]


def read_cases(path: Path, policy: Policy, find_priors: FindPriors) -> list[LabelledCase]:
    """Every case or none: a score on part of a file would mislead, and a model may be paid by the call."""
    try:
        text = decode(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    cases: dict[str, LabelledCase] = {}
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        if not line.strip():
            continue
        try:
            case = _case(line, policy, find_priors)
            if cases.setdefault(case.id, case) is not case:
                raise InputError(f"id: an earlier case is also {case.id!r}")
        except InputError as error:
            raise InputError(f"{path}: line {number}: {error}") from None
    if not cases:
        raise InputError(f"{path}: there are no cases in it")
    return list(cases.values())


def _case(line: str, policy: Policy, find_priors: FindPriors) -> LabelledCase:
    try:
        data = json.loads(line.lstrip("\ufeff"))
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise InputError("expected one JSON object, whole, on each line")
    given = parse(_LINE, data)

    def proposal(field: str, items: list[StatedItem]) -> Assessment:
        known = produced_before(given.priors_before, find_priors)
        try:
            key = assess(reading_of_items(items, policy), policy, given.received, known)
        except InputError as error:
            raise InputError(field + str(error).removeprefix("items")) from None
        if key.route != "propose":
            raise InputError(f"{field}: {key.reason}")
        return key

    if given.route == "propose" and not given.items:
        raise InputError("items: a case whose route is propose needs at least one")
    return LabelledCase(
        given.id,
        unicodedata.normalize("NFKC", given.kind or "").strip().casefold(),
        given.received,
        check_text(given.text),
        proposal("items", given.items) if given.route == "propose" else Assessment(given.route, "form", ()),
        given.priors_before,
        proposal("or_items", given.or_items) if given.or_items else None,
    )
