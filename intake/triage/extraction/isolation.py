"""Extraction in a process of its own, so that a bad file cannot hang, exhaust or crash the server."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pydantic import ConfigDict, TypeAdapter, ValidationError

from directive.validation import InputError
from intake.triage.extraction.arrival import Arrival
from intake.triage.extraction.files import EVERY_MESSAGE, extract
from intake.triage.extraction.limits import MAX_MEMORY_BYTES, MAX_SECONDS, MEGABYTE, LimitError, check_size
from intake.triage.extraction.names import safe_name

# JSON, not pickle: a process that has parsed a stranger's file is not trusted to send code.
_REPLY: TypeAdapter[list[Arrival] | str] = TypeAdapter(
    list[Arrival] | str, config=ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")
)
_PASSED_ON = ("PATH", "SYSTEMROOT", "TESSDATA_PREFIX", "LD_LIBRARY_PATH", "TEMP", "TMPDIR")


def extract_safely(
    name: str,
    data: bytes,
    time_zone: str,
    *,
    only: range = EVERY_MESSAGE,
    seconds: int = MAX_SECONDS,
    memory_bytes: int = MAX_MEMORY_BYTES,
) -> list[Arrival]:
    """As `extract`. A received time keeps its offset from UTC, but not its zone's name."""
    name = safe_name(name)
    try:
        check_size(len(data))
        numbers = map(str, (seconds, memory_bytes, only.start, only.stop))
        reply = _REPLY.validate_json(run_apart(_serve, [name, time_zone, *numbers], data, seconds))
    except LimitError as error:
        raise InputError(f"{name}: {error}") from None
    except ValidationError:
        raise InputError(
            f"{name}: it is damaged, or needs over {memory_bytes // MEGABYTE:,} MB of memory to read"
        ) from None
    if isinstance(reply, str):
        raise InputError(reply)
    return [one if one.own_name else replace(one, original=data) for one in reply]


def run_apart(serve: Callable[[], None], arguments: list[str], data: bytes, seconds: int) -> bytes:
    """What a module's function prints in a new process, which is given `data` as its input."""
    start = f"from {serve.__module__} import {serve.__name__} as serve; serve()"
    environment = {key: os.environ[key] for key in _PASSED_ON if key in os.environ} | {
        "PYTHONPATH": str(Path(__file__).resolve().parents[3]),
        "PYTHONUTF8": "1",
        "OPENBLAS_NUM_THREADS": "1",
    }
    with subprocess.Popen(
        [sys.executable, "-P", "-c", start, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=environment,
        start_new_session=True,
    ) as process:
        try:
            return process.communicate(data, timeout=seconds)[0]
        except subprocess.TimeoutExpired:
            raise LimitError(f"reading it took longer than the limit of {seconds} seconds") from None
        finally:
            if process.poll() is None:
                _stop(process)


def _stop(process: "subprocess.Popen[bytes]") -> None:
    if sys.platform == "win32":
        process.kill()
    else:
        os.killpg(process.pid, signal.SIGKILL)  # the whole group, so that Tesseract stops too


def limit_this_process(seconds: int, memory_bytes: int) -> None:
    if sys.platform != "win32":
        import resource

        # The limit on processor time holds even if the server dies while it waits.
        limits = {
            resource.RLIMIT_CORE: 0,
            resource.RLIMIT_CPU: seconds + 5,
            resource.RLIMIT_AS: memory_bytes,
        }
        for limit, value in limits.items():
            with suppress(ValueError):  # macOS refuses a limit on memory
                resource.setrlimit(limit, (value, value))


def _serve() -> None:
    name, time_zone, seconds, memory_bytes, start, stop = sys.argv[1:]
    limit_this_process(int(seconds), int(memory_bytes))
    reply: list[Arrival] | str
    try:
        found = extract(name, sys.stdin.buffer.read(), time_zone, range(int(start), int(stop)))
        # The caller already has the file itself.
        reply = [one if one.own_name else replace(one, original=b"") for one in found]
    except InputError as error:
        reply = str(error)
    sys.stdout.buffer.write(_REPLY.dump_json(reply))
