"""Files are opened in a process of their own: PDFium forbids threads, and a bad file may crash it."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from threading import Timer
from typing import Any

from intake.casework.searches.inspection.findings import Finding, FindingKind, PagePicture

SECONDS_A_FILE = 300
MEMORY_BYTES = 2 << 30
_START = "from intake.casework.searches.inspection.process import _serve; _serve()"


def inspect(paths: Sequence[Path], seconds: float = float("inf")) -> dict[Path, list[Finding]]:
    """After `seconds` no further file is begun, and the rest are left out of the answer."""
    found: dict[Path, list[Finding]] = {path: [] for path in paths if not _format_of(path)}
    waiting, deadline = [path for path in paths if path not in found], time.monotonic() + seconds
    while waiting and time.monotonic() < deadline:
        for path, reply in zip(waiting, _ask([(path, ()) for path in waiting]), strict=False):
            found[path] = (
                [Finding(FindingKind.UNREADABLE)] if reply is None else list(map(Finding.from_json, reply))
            )
            if time.monotonic() > deadline:
                break
        waiting = [path for path in waiting if path not in found]
    return found


def draw(pages: dict[Path, Sequence[int]]) -> dict[Path, list[PagePicture]]:
    replies = zip(pages, _ask(list(pages.items())), strict=False)
    return {path: [PagePicture(**one) for one in reply or ()] for path, reply in replies}


def _format_of(path: Path) -> str:
    """By content, whatever the file is called."""
    with path.open("rb") as file:
        start = file.read(1024)
    if start.startswith(b"PK\x03\x04"):
        return "zip"
    if start.startswith(b"\xd0\xcf\x11\xe0"):
        return "ole"
    return "pdf" if b"%PDF-" in start else ""


def _ask(jobs: Sequence[tuple[Path, Sequence[int]]]) -> Iterator[Any]:
    """A reply for each job. None is for an unreadable file, and is the last if that ended the process."""
    environment = {
        key: os.environ[key] for key in ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH") if key in os.environ
    }
    environment |= {"PYTHONPATH": str(Path(__file__).resolve().parents[4]), "OPENBLAS_NUM_THREADS": "1"}
    pipe, command = subprocess.PIPE, [sys.executable, "-P", "-c", _START]
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=environment
    ) as child:
        assert child.stdin is not None
        assert child.stdout is not None
        try:
            with suppress(BrokenPipeError), child.stdin:
                child.stdin.write(json.dumps([(str(path), pages) for path, pages in jobs]).encode())
            if not child.stdout.readline():
                raise OSError("the process that checks files did not start")
            for _ in jobs:
                (timer := Timer(SECONDS_A_FILE, child.kill)).start()
                line = child.stdout.readline()
                timer.cancel()
                if not line.endswith(b"\n"):
                    yield None
                    return
                yield json.loads(line)
        finally:
            child.kill()


def _serve() -> None:
    from intake.casework.searches.inspection import office, pdf

    if sys.platform != "win32":
        import resource

        for limit, value in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_AS, MEMORY_BYTES)):
            with suppress(ValueError):  # macOS refuses a limit on memory
                resource.setrlimit(limit, (value, value))
    readers = {"pdf": pdf.findings_in, "zip": office.findings_in_zip, "ole": office.findings_in_ole}
    jobs = json.load(sys.stdin)
    print("ready", flush=True)
    for name, pages in jobs:
        path, reply = Path(name), None
        with suppress(Exception):  # Whatever a parser makes of a damaged file, it is reported as unreadable.
            found = pdf.pictures_of(path, pages) if pages else readers[_format_of(path)](path)
            reply = [asdict(one) for one in found]
        print(json.dumps(reply), flush=True)
