"""Logs as JSON lines that hold no request text and no key."""

import json
import logging
import traceback
from datetime import UTC, datetime
from typing import Any

from foia.audit.tracing import current_trace


class JsonLines(logging.Formatter):
    """An exception's own words may quote a request, so only its type and its place are written."""

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "trace_id": current_trace() or None,
            "message": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if record.name == "django.request":
            # Its own message gives the address, which may hold a secret link.
            line["message"] = f"Answered with status {getattr(record, 'status_code', 500)}"
        if error := record.exc_info and record.exc_info[1]:
            # Libraries put those words into their messages too.
            if not record.name.startswith(("foia", "intake")):
                line["message"] = type(error).__name__
            line["error"] = [_described(cause) for cause in _chain(error)]
        return json.dumps(line, default=str)


def _chain(error: BaseException) -> list[BaseException]:
    chain = [error]
    while (cause := chain[-1].__cause__ or chain[-1].__context__) and cause not in chain:
        chain.append(cause)
    return chain


def _described(error: BaseException) -> dict[str, Any]:
    frames = traceback.extract_tb(error.__traceback__)
    return {
        "type": f"{type(error).__module__}.{type(error).__qualname__}",
        "stack": [f"{frame.filename}:{frame.lineno} in {frame.name}" for frame in frames],
    }
