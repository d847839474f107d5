"""The account of model calls: the cache of replies, the daily cap, and what each call cost."""

import json
import re
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path
from threading import Lock
from typing import Protocol

from directive.decoding import decode
from directive.validation import InputError


@dataclass(frozen=True)
class ModelCall:
    # 64 hex digits, which change with the text, the day of receipt, the vocabulary, prompt or model.
    key: str
    model: str
    # Empty if it was unusable. It quotes the request, so it is as private as the request.
    reply: str = ""
    prompt_tokens: int = 0
    completion_tokens: int = 0
    cost: Decimal = Decimal(0)
    seconds: float = 0.0
    # Replayed from the cache, with no tokens and no cost.
    cached: bool = False
    # In our own words, never the server's, so that it holds no request text and no key.
    error: str = ""
    # More about the error, for `foia doctor`. A server may repeat what it was sent, so this is never stored.
    detail: str = field(default="", repr=False)


class Ledger(Protocol):
    def cached(self, key: str) -> str | None:
        """The usable reply that was recorded under this key, if any."""

    def reserve(self, daily_cap: int) -> bool:
        """Count one more paid call today, unless that would pass the cap."""

    def record(self, call: ModelCall) -> None: ...


class MemoryLedger:
    """For one run of one command."""

    def __init__(self) -> None:
        self.calls: list[ModelCall] = []
        self._replies: dict[str, str] = {}
        self._reserved: dict[date, int] = {}
        self._lock = Lock()

    def cached(self, key: str) -> str | None:
        return self._replies.get(key)

    def reserve(self, daily_cap: int) -> bool:
        today = datetime.now(UTC).date()
        with self._lock:
            self._reserved[today] = self._reserved.get(today, 0) + 1
            return self._reserved[today] <= daily_cap

    def record(self, call: ModelCall) -> None:
        self.calls.append(call)
        if call.reply:
            self._replies[call.key] = call.reply


class FileLedger(MemoryLedger):
    """Also keeps each reply as a line of a file, so that a later run replays it for free."""

    _LINE_START = '{"key":'

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        try:
            path.touch(mode=0o600)
            with path.open("rb+") as file:
                saved = file.read()
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None
        text = decode(saved)
        for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
            self._load(line.strip(), number)
        # New lines are appended as UTF-8, which would be garbled in a file saved as anything else.
        if text.encode() != saved:
            path.write_bytes(text.encode())

    def _load(self, line: str, number: int) -> None:
        try:
            entry = json.loads(line)
        except ValueError:
            entry = None
        match entry:
            case {"key": str(key), "reply": str(reply)}:
                self._replies[key] = reply
            case None if self._LINE_START.startswith(line[: len(self._LINE_START)]):
                pass  # Blank, or cut short by an interrupted run.
            case _:
                raise InputError(f"{self._path}: line {number}: this is not a cache of model replies")

    def record(self, call: ModelCall) -> None:
        super().record(call)
        if call.reply and not call.cached:
            with self._path.open("a", encoding="utf-8") as file:
                # The line break leads, so that a line cut short spoils only itself.
                file.write("\n" + json.dumps({"key": call.key, "model": call.model, "reply": call.reply}))
