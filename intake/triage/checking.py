"""Check requests against an office, storing nothing: the work of `foia check` and of the API's check."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from directive.decoding import decode
from directive.engine.policy import Policy
from directive.validation import InputError, json_fault
from intake.triage.assessment import Assessment, FindPriors, assess
from intake.triage.extraction import MAX_FILE_BYTES, Arrival, check_size, extract, extract_safely, pasted_form
from intake.triage.readers import Readers
from intake.triage.reading.model.differences import differences
from intake.triage.submission import Submission, check_text, parse_submission, reading_of_items

# PDF and Outlook files, whose parsers a damaged file could crash or hang.
_READ_APART = (b"%PDF", b"\xd0\xcf")


def _today(policy: Policy) -> date:
    return datetime.now(ZoneInfo(policy.time_zone)).date()


@dataclass(frozen=True)
class Checked:
    id: Any
    received: date
    assessment: Assessment
    notes: tuple[str, ...] = ()
    requester: str = ""

    def as_line(self) -> dict[str, Any]:
        extras = {"received": self.received.isoformat(), "notes": list(self.notes)}
        return {"id": self.id, **self.assessment.as_line(), **extras}


@dataclass(frozen=True)
class Refused:
    id: Any
    error: str

    def as_line(self) -> dict[str, Any]:
        return {"id": self.id, "error": self.error}


def check(
    key: Any,
    submission: Submission,
    policy: Policy,
    find_priors: FindPriors,
    readers: Readers,
    trace_id: str = "",
    unread: Sequence[str] = (),
) -> Checked:
    """With no day of receipt, it is today at the office. Raises `InputError` for a bad submission."""
    received = submission.received or _today(policy)
    if submission.items:
        reading = reading_of_items(submission.items, policy)
        return Checked(key, received, assess(reading, policy, received, find_priors))
    words = pasted_form(check_text(submission.text))
    chosen = readers.read(words.text, received, policy, find_priors, trace_id=trace_id)
    found = chosen.assessment
    if unread := (*unread, *words.unread):
        found = assess(chosen.reading.with_unread(unread), policy, received, find_priors)
    notes = words.notes + found.doubts + chosen.reading.notices
    if chosen.other and found.reconciliation and found.reconciliation.reused:
        notes += tuple(differences(chosen.reading, chosen.other, policy))
    return Checked(key, received, found, notes)


@dataclass(frozen=True)
class FileChecker:
    policy: Policy
    find_priors: FindPriors
    readers: Readers
    # It outranks a mail's date, but not a line's own.
    received: date | None = None

    def results(self, path: Path) -> Iterator[Checked | Refused]:
        """One for each request in the file, in order. A bad one does not stop the rest."""
        try:
            data = _read(path)
            if path.suffix.lower() in (".jsonl", ".ndjson"):
                yield from self._lines(path.name, decode(data))
                return
            reader = extract_safely if data.startswith(_READ_APART) else extract
            arrivals = reader(path.name, data, self.policy.time_zone)
        except InputError as error:
            yield Refused(path.name, str(error))
            return
        for arrival in arrivals:
            number = f"#{arrival.name.rpartition('#')[2]}" if arrival.own_name else ""
            yield self._arrival(path.name + number, arrival)

    def _lines(self, name: str, text: str) -> Iterator[Checked | Refused]:
        if not text.strip():
            raise InputError(f"{name}: the file holds no requests")
        # Not splitlines(), which also splits at characters that JSON allows inside a string.
        for number, line in enumerate(re.split(r"\r*\n|\r", text), 1):
            if not (line := line.strip().strip("\ufeff\x1a\0")):
                continue
            key: Any = f"{name}#{number}"
            try:
                request = _json(line)
                key = request.get("id", key) if isinstance(request, dict) else key
                yield self._submission(key, parse_submission(request))
            except InputError as error:
                yield Refused(key, f"{name}: line {number}: {error}")

    def _submission(self, key: Any, submission: Submission) -> Checked:
        dated = submission.model_copy(update={"received": submission.received or self.received})
        return check(key, dated, self.policy, self.find_priors, self.readers)

    def _arrival(self, key: str, arrival: Arrival) -> Checked | Refused:
        received = self.received or (arrival.received.date() if arrival.received else _today(self.policy))
        if arrival.problem:
            found = Checked(
                key, received, Assessment("clarify", "offline", (), arrival.problem), arrival.unread
            )
        else:
            try:
                request = Submission(received=received, text=arrival.text)
                found = check(
                    key, request, self.policy, self.find_priors, self.readers, unread=arrival.unread
                )
            except InputError as error:
                return Refused(key, f"{key}: {error}")
        requester = "" if arrival.automatic else arrival.requester_name or arrival.requester_address
        return replace(found, notes=arrival.notes + found.notes, requester=requester)


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        check_size(len(data))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return data


def _json(line: str) -> Any:
    try:
        request = json.loads(line, strict=False)
        if isinstance(request, dict):
            json.dumps(request.get("id"), allow_nan=False)  # the id must be fit to print again
    except json.JSONDecodeError as error:
        raise InputError(f"not JSON at column {error.colno}: {json_fault(error)}") from None
    except (RecursionError, ValueError):
        raise InputError("nested too deeply, or holds a number that cannot be read") from None
    return request
