"""A real OpenAI-compatible server on loopback, which answers from a script.

    with ModelStub(status(429), reply(item(matters={"the quarry": "quarry-key"}))) as stub:
        readers = Readers.from_environment(environment=stub.environment)   # or stub.install(monkeypatch)

Each request takes the next answer, and the last answer repeats. `stub.requests` holds what was sent.
"""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Lock, Thread

PROMPT_TOKENS, COMPLETION_TOKENS = 1000, 100


@dataclass(frozen=True)
class Answer:
    body: str
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay: float | None = 0  # Seconds before answering; None waits until the stub closes.
    drip: float = 0  # Seconds between one byte and the next.


@dataclass(frozen=True)
class Request:
    path: str
    headers: dict  # Names in lower case.
    body: dict

    @property
    def system(self):
        return self.body["messages"][0]["content"]

    @property
    def text(self):
        return re.sub(r"^Received .*:\n\n", "", self.body["messages"][-1]["content"])


def item(*, period=None, periods=(), exclude=(), **fields):
    """An item of a reply. Each axis maps quotes to keys; `exclude` lists the quotes that are not wanted.

    A period is a quote, or (quote, first, last). The other fields are lists of quotes.
    """
    periods = [(one, "", "") if isinstance(one, str) else one for one in (period, *periods) if one]
    return {
        **{
            axis: [
                {"quote": quote, "key": key, "exclude": quote in exclude}
                for quote, key in fields.get(axis, {}).items()
            ]
            for axis in ("matters", "topics", "custodians", "record_types")
        },
        "periods": [
            {"quote": quote, "first": first, "last": last, "exclude": quote in exclude}
            for quote, first, last in periods
        ],
        **{
            name: list(fields.get(name, ()))
            for name in ("words", "subjects", "documents", "people", "keywords", "limits")
        },
    }


def reply_json(*items, elsewhere=None, problems=None, **quotes):
    """`elsewhere` maps quotes to bodies, and `problems` maps quotes to kinds."""
    return json.dumps(
        {
            "items": items,
            "elsewhere": [{"quote": quote, "body": body} for quote, body in (elsewhere or {}).items()],
            "problems": [{"quote": quote, "kind": kind} for quote, kind in (problems or {}).items()],
            **{name: quotes.get(name, []) for name in ("requester", "asks_nothing", "not_understood")},
        }
    )


def reply(*items, **rest):
    return says(reply_json(*items, **rest))


def says(content, *, finish_reason="stop", refusal=None):
    message = {"role": "assistant", "content": content, "refusal": refusal}
    completion = {
        "id": "chatcmpl-stub",
        "object": "chat.completion",
        "created": 0,
        "model": "stub",
        "choices": [{"index": 0, "message": message, "finish_reason": finish_reason}],
        "usage": {
            "prompt_tokens": PROMPT_TOKENS,
            "completion_tokens": COMPLETION_TOKENS,
            "total_tokens": PROMPT_TOKENS + COMPLETION_TOKENS,
        },
    }
    return Answer(json.dumps(completion))


def status(code, *, retry_after=0.01, message="Scripted failure", **error):
    """With `retry_after=None` the client chooses its own back-off, which takes a second or two."""
    headers = {} if retry_after is None else {"retry-after-ms": str(int(retry_after * 1000))}
    return Answer(json.dumps({"error": {"message": message, "param": None, **error}}), code, headers)


def refusal():
    return says(None, refusal="I cannot help with that.")


def truncated(finish_reason="length"):
    return says('{"items": [{"matters": [{"quote": "', finish_reason=finish_reason)


def delayed(answer, seconds):
    return replace(answer, delay=seconds)


def dripped(answer, seconds=0.05):
    return replace(answer, drip=seconds)


def hang():
    return replace(reply(), delay=None)


class ModelStub:
    """An answer may also be a function, which is given the Request and returns an Answer."""

    def __init__(self, *answers):
        self.requests = []
        self._lock, self._closing = Lock(), Event()
        self.script(*answers)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.stub = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        self.environment = {"FOIA_MODEL": "stub", "OPENAI_BASE_URL": self.url, "OPENAI_API_KEY": "stub-key"}

    def script(self, *answers):
        self._answers = list(answers) or [reply()]

    def install(self, monkeypatch, **settings):
        for name, value in {"FOIA_READER": "auto", **self.environment, **settings}.items():
            monkeypatch.setenv(name, str(value))

    def __enter__(self):
        Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def _answer(self, request):
        with self._lock:
            self.requests.append(request)
            answer = self._answers.pop(0) if len(self._answers) > 1 else self._answers[0]
        return answer(request) if callable(answer) else answer


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        stub = self.server.stub
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        answer = stub._answer(Request(self.path, {k.lower(): v for k, v in self.headers.items()}, sent))
        if stub._closing.wait(answer.delay):
            return
        body = answer.body.encode()
        with suppress(ConnectionError):  # The client may have given up.
            self.send_response(answer.status)
            for name, value in {"Content-Type": "application/json", **answer.headers}.items():
                self.send_header(name, value)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            while answer.drip and body and not stub._closing.wait(answer.drip):
                self.wfile.write(body[:1])
                body = body[1:]
            self.wfile.write(body)

    def log_message(self, *_):
        pass
