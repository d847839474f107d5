"""Read xlsx, xls and ods.

A small file can ask the spreadsheet library for more memory than there is, which aborts the
process rather than raising. So the library runs in a process of its own: see workbook_process.py.
"""

import io
import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

from directive.validation import InputError
from priors.logs import limits
from priors.logs.sheets import Sheet, make_sheet

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DAMAGED = "not a readable xlsx, xls or ods workbook: it is damaged, or is another kind of document"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLE))


def read_workbook(data: bytes) -> list[Sheet]:
    if data.startswith(_ZIP) and _unpacked_size(data) > limits.MAX_UNPACKED_BYTES:
        raise InputError(
            f"unpacks to more than {limits.MAX_UNPACKED_BYTES >> 20} MB; split it, or save it as CSV"
        )
    bounds = {name: value for name, value in vars(limits).items() if name.startswith("MAX_")}
    command = [sys.executable, "-P", str(Path(__file__).with_name("workbook_process.py")), json.dumps(bounds)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=limits.MAX_WORKBOOK_SECONDS)
    except subprocess.TimeoutExpired:
        raise InputError(f"not read within {limits.MAX_WORKBOOK_SECONDS} seconds; save it as CSV") from None
    if done.returncode:
        if re.search(rb"memory allocation|MemoryError|limit exceeded", done.stderr):
            raise InputError("a sheet is too large to read; delete stray cells far below or beside the log")
        raise InputError(_DAMAGED)
    answer = json.loads(done.stdout)
    if "refused" in answer:
        raise InputError(answer["refused"])
    return [make_sheet(name, rows, hidden) for name, hidden, rows in answer["sheets"]]


def _unpacked_size(data: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OverflowError):
        raise InputError(_DAMAGED) from None
