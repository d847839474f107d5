from http.client import HTTPConnection
from threading import Event, Thread

from foia.ops.server import web_server
from foia.ops.thread_pools import OUTSIDERS_AT_ONCE, THREADS
from tests.support.services import free_port, wait_until


def test_staff_are_served_while_outsiders_keep_every_thread_and_turn_of_theirs():
    streaming, working, done = [], [], Event()

    def stall(stalled):
        stalled.append(1)
        done.wait()

    def download():
        yield b""
        stall(streaming)

    def site(environ, start_response):
        start_response("200 OK", [])
        if "page" in environ["PATH_INFO"]:
            stall(working)
        return download() if "file" in environ["PATH_INFO"] else [b"Done"]

    def ask(path):
        connection = HTTPConnection("127.0.0.1", port, timeout=120)
        connection.request("GET", path)
        return connection

    port, downloads = free_port(), THREADS["outsiders"] - 2 * OUTSIDERS_AT_ONCE
    server = web_server(site, "127.0.0.1", port)
    loop = Thread(target=server.run, daemon=True)
    loop.start()
    waiting = [ask("/public/file") for _ in range(downloads)]
    try:
        wait_until(lambda: len(streaming) == downloads, "the downloads")
        waiting += [ask(path) for path in ["/custodian/page", "//public/page"] * 10]
        wait_until(lambda: len(working) >= OUTSIDERS_AT_ONCE, "the pages")
        waiting += [ask("/"), ask("/static/desk.css")]
        assert [one.getresponse().read() for one in waiting[-2:]] == [b"Done"] * 2
        assert len(working) == OUTSIDERS_AT_ONCE
    finally:
        done.set()
        for connection in waiting:
            connection.close()
        wait_until(lambda: not server.active_channels, "the connections to close")
        server.task_dispatcher.shutdown()
        server.trigger.pull_trigger(server.close)
        loop.join()
