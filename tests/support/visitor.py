"""A signed-in user of a desk that runs as real processes, over plain HTTP."""

from itertools import chain
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener
from uuid import uuid4

from tests.support.cases import PASSWORD, QUARRY_TEXT, RECEIVED
from tests.support.pages import form_values


class Reply(NamedTuple):
    status: int
    path: str
    content: bytes


class Visitor:
    def __init__(self, url, username=None):
        self.url, self._cookies = url, HTTPCookieProcessor()
        self._opener = build_opener(self._cookies, ProxyHandler({}))
        if username:
            self.get("/accounts/login/")
            assert self.post("/accounts/login/", username=username, password=PASSWORD).path == "/"

    def get(self, path):
        return self._send(Request(self.url + path))

    def post(self, path, **fields):
        return self._post(path, urlencode(fields, doseq=True).encode(), "application/x-www-form-urlencoded")

    def submit(self, page, action, **changes):
        return self.post(action, **form_values(page, action) | changes)

    def open(self, path):
        """For a response too large to hold."""
        return self._opener.open(self.url + path, timeout=120)

    def upload(self, path, field, name, content, **fields):
        """`content` is bytes, or pieces of them."""
        edge = uuid4().hex
        part = f'--{edge}\r\nContent-Disposition: form-data; name="%s"\r\n\r\n%s\r\n'
        head = "".join(part % pair for pair in fields.items())
        head += f'--{edge}\r\nContent-Disposition: form-data; name="{field}"; filename="{name}"\r\n\r\n'
        pieces = [content] if isinstance(content, bytes) else content
        body = chain([head.encode()], pieces, [f"\r\n--{edge}--\r\n".encode()])
        return self._post(path, body, f"multipart/form-data; boundary={edge}")

    def paste(self, text=QUARRY_TEXT, received=RECEIVED):
        """A new request from someone new, and its page."""
        page = self.post("/requests/new/", text=text, received_on=received, requester_name=uuid4().hex)
        assert page.status == 200
        return page

    def _post(self, path, body, kind):
        token = next(cookie.value for cookie in self._cookies.cookiejar if cookie.name == "csrftoken")
        return self._send(Request(self.url + path, body, {"Content-Type": kind, "X-CSRFToken": token}))

    def _send(self, request):
        try:
            response = self._opener.open(request, timeout=600)
        except HTTPError as error:
            response = error
        with response:
            return Reply(response.status, urlsplit(response.url).path, response.read())
