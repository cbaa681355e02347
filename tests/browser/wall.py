"""A network like a strict school's: nothing beyond this machine answers."""

from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


@contextmanager
def serving(handler):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def wall():
    """A browser's proxy setting, and the list of all that the proxy has refused.

    Unlike routing in the page, a proxy also stops what workers ask for.
    """
    refused = []

    class Refusal(BaseHTTPRequestHandler):
        def refuse(self):
            refused.append(self.path)
            self.send_error(403)

        do_CONNECT = do_GET = do_HEAD = do_POST = refuse

        def log_message(self, *_):
            pass

    with serving(Refusal) as address:
        yield {"server": address, "bypass": "127.0.0.1,localhost"}, refused
