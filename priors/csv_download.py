from collections.abc import Iterable

from django.http import StreamingHttpResponse

from priors.logs.export import csv_chunks


def csv_download(name: str, rows: Iterable[Iterable[object]]) -> StreamingHttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return StreamingHttpResponse(csv_chunks(rows), content_type="text/csv; charset=utf-8", headers=headers)
