"""A script: a workbook on standard input, its limits as an argument, its cells as JSON on standard output."""

import io
import json
import sys
from contextlib import suppress
from datetime import datetime

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.0f}" if value.is_integer() else f"{value:.15g}"
    return value.isoformat(" ", "seconds") if isinstance(value, datetime) else str(value)


def _read(data: bytes, limits: dict[str, int]) -> dict[str, object]:
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        return {"refused": "the workbook is locked with a password; save a copy without one"}
    if len(workbook.sheet_names) > limits["MAX_SHEETS"]:
        return {"refused": f"more than {limits['MAX_SHEETS']} sheets"}
    sheets, cells, characters = [], 0, 0
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        height, width = (last + 1 for last in sheet.end or (-1, -1))
        cells += height * width
        if cells > limits["MAX_CELLS"]:
            size = f"sheet {about.name!r} spans {height:,} rows and {width:,} columns"
            return {"refused": f"{size}: too large, as a workbook may have {limits['MAX_CELLS']:,} cells"}
        rows = [[_text(value) for value in row] for row in sheet.to_python(skip_empty_area=False)]
        # One stored string may be shown in any number of cells.
        characters += sum(len(value) for row in rows for value in row)
        if characters > limits["MAX_UNPACKED_BYTES"]:
            return {"refused": f"unpacks to more than {limits['MAX_UNPACKED_BYTES'] >> 20} MB of text"}
        sheets.append((about.name, about.visible != SheetVisibleEnum.Visible, rows))
    return {"sheets": sheets}


def _main() -> None:
    limits = json.loads(sys.argv[1])
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):  # macOS refuses, as does a host whose own limit is lower
            resource.setrlimit(resource.RLIMIT_AS, (limits["MAX_WORKBOOK_MEMORY"],) * 2)
    sys.stdout.write(json.dumps(_read(sys.stdin.buffer.read(), limits)))


if __name__ == "__main__":
    _main()
