import pytest
from django.core.files.uploadedfile import SimpleUploadedFile


@pytest.fixture
def desk(office, officer, signed_in):
    return signed_in(officer)


@pytest.fixture
def upload(desk):
    """upload({name: bytes}) sends files as the new-request page does."""

    def send(files, **fields):
        chosen = [SimpleUploadedFile(name, data) for name, data in files.items()]
        return desk.post("/requests/upload/", {"uploads": chosen, **fields}, follow=True)

    return send
