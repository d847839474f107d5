"""Folders, zips, limits, names, and what is left on the disk."""

import os
import time
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from lxml import html

from foia import storage
from foia.audit.models import Event
from intake.casework.searches.models import FileStatus
from tests.support.cases import proposed_case
from tests.support.closing import attach, close_now, confirmed, marina_emails, outgoing, priors_of, record
from tests.support.pages import words


@pytest.fixture
def search(office, officer):
    case = proposed_case(marina_emails(), requester_name="June May")
    return record(confirmed(case, officer).searches.get(), officer)


@pytest.fixture
def post(search, officer, signed_in):
    client, address = signed_in(officer), reverse("files", args=[search.case])
    usual = {"search": search.pk, "status": "unreviewed", "unpack": "on"}
    return lambda **values: client.post(address, usual | values, follow=True)


def zipped(members, change=lambda data: data):
    with ZipFile(file := BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return SimpleUploadedFile("found.zip", change(file.getvalue()))


def held(case):
    return {file.name: storage.path_of(file.checksum).read_bytes() for file in case.files.all()}


def test_a_zip_is_unpacked_without_its_clutter(search, post):
    members = {"2024/notes.txt": "a", "2025/notes.txt": "b", "../Señal.txt": "c", "blank.txt": ""}
    page = post(uploads=zipped(members | {"__MACOSX/._notes.txt": "x", "2024/.DS_Store": "x", "2025/": ""}))
    assert held(search.case) == {"2024 - notes.txt": b"a", "2025 - notes.txt": b"b", "Señal.txt": b"c"}
    assert "Left out for being empty: blank.txt" in page.text


def test_a_zip_can_be_kept_whole(search, post):
    post(uploads=zipped({"a.txt": "a"}), unpack="")
    assert list(held(search.case)) == ["found.zip"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: data[:40], "is not a zip"),
        (lambda data: data.replace(b"second", b"SECOND"), "b.txt is damaged"),
        (
            lambda data: data.replace(b"PK\1\2\x14\3\x14\0\0", b"PK\1\2\x14\3\x14\0\1"),
            "locked with a password",
        ),
    ],
)
def test_a_bad_zip_adds_nothing_and_says_why(search, post, change, cause):
    assert cause in post(uploads=zipped({"a.txt": "first", "b.txt": "second"}, change)).text
    assert held(search.case) == {}


def test_the_limit_is_stated_and_kept(search, post, settings):
    assert "Up to 10 GB and 10,000 files at a time." in post().text
    settings.MAX_UPLOAD_BYTES = 1_000
    assert "That is too much" in post(uploads=SimpleUploadedFile("film.mp4", b"x" * 1_001)).text
    assert held(search.case) == {}


def test_a_folder_is_one_upload_one_event_and_one_review(search, post, settings):
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 0
    contents = {f"{number:03}.txt": f"page {number}".encode() * number for number in range(1, 301)}
    with CaptureQueriesContext(connection) as queries:
        page = post(folder=[SimpleUploadedFile(*one) for one in contents.items()])
    assert (held(search.case), Event.objects.filter(action="case.file_added").count()) == (contents, 1)
    assert len(queries) < 150
    late = attach(search.case, search.recorded_by, search=search, status=FileStatus.UNREVIEWED)
    newest = html.fromstring(page.text).xpath("//input[@name='all-newest']/@value")
    page = post(review_all="", **{"all-newest": newest, "all-status": "whole"})
    assert outgoing(search.case).to_review == [late]
    assert "and 200 more" in words(page)


def test_the_timeline_is_paged(search, officer, signed_in):
    for number in range(60):
        attach(search.case, officer, f"{number}.txt", b"%d" % number)
    first, second = (signed_in(officer).get(search.case.get_absolute_url(), {"page": n}).text for n in (1, 2))
    assert [("Added 59.txt" in page, "Added 0.txt" in page) for page in (first, second)] == [
        (True, False),
        (False, True),
    ]


def test_refused_and_cut_off_uploads_are_swept_away(search, post, settings):
    post(uploads=SimpleUploadedFile("kept.txt", b"kept"))
    post(
        uploads=zipped(
            {"a.txt": "refused", "b.txt": "second"}, lambda data: data.replace(b"second", b"SECOND")
        )
    )
    (draft := settings.MEDIA_ROOT / ".incoming-killed").mkdir()
    (draft / "file").write_bytes(b"cut off")
    storage.path_of(foreign := "ab" * 32).parent.mkdir(exist_ok=True)
    storage.path_of(foreign).write_bytes(b"of another database")

    def on_disk():
        storage.remove_unclaimed()
        return {path.read_bytes() for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()}

    assert on_disk() == {b"kept", b"refused", b"cut off", b"of another database"}
    for path in settings.DATA_DIR.rglob("*"):
        os.utime(path, (time.time() - storage.SECONDS_UNCLAIMED - 1,) * 2)
    storage.keep([b"on its way"])
    assert on_disk() == {b"kept", b"on its way", b"of another database"}


def test_new_names_are_proposed_and_can_be_kept_or_changed(search, officer, signed_in):
    given = [
        "May 2025 minutes.pdf",
        "June 2025 minutes.pdf",
        "June minutes.pdf",
        "May minutes.pdf",
        "minutes.pdf",
    ]
    case, client = search.case, signed_in(officer)
    *_, june, may, _ = (attach(case, officer, name, name.encode(), search) for name in given)
    proposed = {file.name: name for file, name in outgoing(case).unsent_files.items()}
    assert [proposed[name] for name in given] == [
        *given[:2],
        "minutes (2).pdf",
        "minutes (3).pdf",
        "minutes.pdf",
    ]
    assert "Keep or change the names" in client.get(reverse("closing", args=[case])).text
    address, values = reverse("file_names", args=[case]), {f"name-{june.pk}": "x", f"keep-{june.pk}": "on"}
    assert (
        "both be called MINUTES.pdf" in client.post(address, values | {f"name-{may.pk}": "MINUTES.pdf"}).text
    )
    client.post(address, values | {f"name-{may.pk}": "spring minutes.pdf"})
    close_now(case, officer)
    kept = {file.name for file in priors_of(case)[0].production.files.all()}
    assert kept == {*given[:3], "spring minutes.pdf", "minutes.pdf"}
