"""Extraction in a process of its own, so that a bad file cannot hang, exhaust or crash the server."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from pydantic import ConfigDict, TypeAdapter, ValidationError

from directive.validation import InputError
from intake.triage.extraction.arrival import Arrival
from intake.triage.extraction.files import extract
from intake.triage.extraction.limits import MAX_MEMORY_BYTES, MAX_SECONDS, MEGABYTE, LimitError, check_size
from intake.triage.extraction.names import safe_name

# JSON, not pickle: a process that has parsed a stranger's file is not trusted to send code.
_REPLY: TypeAdapter[list[Arrival] | str] = TypeAdapter(
    list[Arrival] | str, config=ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")
)
_PASSED_ON = ("PATH", "SYSTEMROOT", "TESSDATA_PREFIX", "LD_LIBRARY_PATH", "TEMP", "TMPDIR")
_START = "from intake.triage.extraction.isolation import _serve; _serve()"


def extract_safely(
    name: str,
    data: bytes,
    time_zone: str,
    *,
    seconds: int = MAX_SECONDS,
    memory_bytes: int = MAX_MEMORY_BYTES,
) -> list[Arrival]:
    """As `extract`. A received time keeps its offset from UTC, but not its zone's name."""
    name = safe_name(name)
    try:
        check_size(len(data))
        reply = _REPLY.validate_json(_run([name, time_zone, str(seconds), str(memory_bytes)], data, seconds))
    except LimitError as error:
        raise InputError(f"{name}: {error}") from None
    except ValidationError:
        raise InputError(
            f"{name}: it is damaged, or needs over {memory_bytes // MEGABYTE:,} MB of memory to read"
        ) from None
    if isinstance(reply, str):
        raise InputError(reply)
    return reply


def _run(arguments: list[str], data: bytes, seconds: int) -> bytes:
    environment = {key: os.environ[key] for key in _PASSED_ON if key in os.environ} | {
        "PYTHONPATH": str(Path(__file__).resolve().parents[3]),
        "PYTHONUTF8": "1",
        "OPENBLAS_NUM_THREADS": "1",
    }
    with subprocess.Popen(
        [sys.executable, "-P", "-c", _START, *arguments],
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


def _serve() -> None:
    name, time_zone, seconds, memory_bytes = sys.argv[1:]
    if sys.platform != "win32":
        import resource

        # The limit on processor time holds even if the server dies while it waits.
        limits = {
            resource.RLIMIT_CORE: 0,
            resource.RLIMIT_CPU: int(seconds) + 5,
            resource.RLIMIT_AS: int(memory_bytes),
        }
        for limit, value in limits.items():
            with suppress(ValueError):  # macOS refuses a limit on memory
                resource.setrlimit(limit, (value, value))
    reply: list[Arrival] | str
    try:
        reply = extract(name, sys.stdin.buffer.read(), time_zone)
    except InputError as error:
        reply = str(error)
    sys.stdout.buffer.write(_REPLY.dump_json(reply))
