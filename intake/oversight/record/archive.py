"""A record and its files, as a zip that needs no desk to read."""

import hashlib
import tempfile
from typing import IO
from zipfile import ZipFile

from django.template.loader import render_to_string

from foia import storage
from foia.locations import asset_dir
from intake.casework.searches.bundle import MANIFEST, Member, require_intact
from intake.casework.searches.file_names import safe_name
from intake.oversight.record.document import Record

STYLESHEET = "desk.css"


def archive_of(record: Record) -> IO[bytes]:
    """An open temporary file, ready to be read. With a file missing or damaged, there is no archive."""
    files = [
        Member(
            f"{one.folder}/{one.number:02}-{safe_name(record.mask.text(one.name))}", one.checksum, one.size
        )
        for one in record.exhibits
    ]
    require_intact(files)
    page = render_to_string("record/standalone.html", {"record": record, "stylesheet": STYLESHEET})
    written = {"record.html": page.encode()}
    written[f"style/{STYLESHEET}"] = (asset_dir("static") / STYLESHEET).read_bytes()
    checksums = {name: hashlib.sha256(content).hexdigest() for name, content in written.items()}
    checksums |= {file.name: file.checksum for file in files}
    written[MANIFEST] = "".join(f"{checksum}  {name}\n" for name, checksum in checksums.items()).encode()

    target = tempfile.TemporaryFile()  # noqa: SIM115  The response closes it.
    with ZipFile(target, "w", strict_timestamps=False) as archive:
        for name, content in written.items():
            archive.writestr(name, content)
        for file in files:
            archive.write(storage.path_of(file.checksum), file.name)
    target.seek(0)
    return target
