"""A record and its files, as a zip that needs no desk to read."""

import hashlib

from django.template.loader import render_to_string

from foia.accounts.models import User
from foia.locations import asset_dir
from intake.casework.searches import gate
from intake.casework.searches.bundle import MANIFEST, Member, StreamedZip
from intake.casework.searches.file_names import safe_name
from intake.casework.searches.models import Channel
from intake.oversight.record.document import Record

STYLESHEET = "desk.css"


def archive_of(record: Record, actor: User) -> StreamedZip:
    """With a file missing or damaged, there is no archive."""
    members = {
        one: Member(
            f"{one.folder}/{one.number:02}-{safe_name(record.mask.text(one.name))}", one.checksum, one.size
        )
        for one in record.exhibits
        if not one.left_out_because
    }
    files = list(members.values())
    page = render_to_string("record/standalone.html", {"record": record, "stylesheet": STYLESHEET})
    written = {"record.html": page.encode()}
    written[f"style/{STYLESHEET}"] = (asset_dir("static") / STYLESHEET).read_bytes()
    checksums = {name: hashlib.sha256(content).hexdigest() for name, content in written.items()}
    checksums |= {file.name: file.checksum for file in files}
    written[MANIFEST] = "".join(f"{checksum}  {name}\n" for name, checksum in checksums.items()).encode()
    parcel = gate.let_out(
        [file for one, file in members.items() if not one.is_internal],
        Channel.RECORD,
        case=record.case,
        actor=actor,
        internal=[file for one, file in members.items() if one.is_internal],
    )
    return StreamedZip(written, files, parcel)
