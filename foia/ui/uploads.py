"""Where uploaded files wait while their request is handled."""

import io
import tempfile
from typing import IO, Any

from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import FileUploadHandler


class SharedSpoolUploadHandler(FileUploadHandler):
    """One nameless temporary file holds all the files of a request.

    Django's own handler opens one for each, which a folder of thousands would exhaust, and leaves them
    behind if the server is killed.
    """

    _spool: IO[bytes] | None = None

    def new_file(self, *args: Any, **kwargs: Any) -> None:
        super().new_file(*args, **kwargs)
        self._spool = self._spool or tempfile.TemporaryFile()  # noqa: SIM115  Closed with the request.
        self._start = self._spool.tell()

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        assert self._spool is not None
        self._spool.write(raw_data)

    def file_complete(self, file_size: int) -> "UploadedFile[bytes]":
        assert self._spool is not None
        part: Any = _Part(self._spool, self._start, file_size)
        return UploadedFile(part, self.file_name, self.content_type, file_size, self.charset)


class _Part(io.RawIOBase):
    def __init__(self, spool: IO[bytes], start: int, size: int) -> None:
        self._spool, self._start, self._size, self._at = spool, start, size, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._at = max(offset + (0, self._at, self._size)[whence], 0)
        return self._at

    def readinto(self, buffer: Any) -> int:
        self._spool.seek(self._start + self._at)
        data = self._spool.read(max(min(len(buffer), self._size - self._at), 0))
        buffer[: len(data)] = data
        self._at += len(data)
        return len(data)

    def close(self) -> None:
        """Django closes a request's files together, once the response has gone."""
        self._spool.close()
        super().close()
