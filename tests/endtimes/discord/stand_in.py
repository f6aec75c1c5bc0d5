"""A webhook on loopback that answers as Discord's documentation says."""

import json
import re
import threading
from dataclasses import dataclass
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

TOKEN = "s3cret-t0ken_of-the-hook"


def totals(channel):
    """Of free rolls."""
    return [int(re.search(r"(\d+) in all", post)[1]) for post in channel]


@dataclass
class Call:
    method: str
    path: str
    query: str
    payload: dict
    files: list


class StandIn(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = f"{self.origin}/api/webhooks/1/{TOKEN}"
        self.calls, self.messages = [], {}
        self.script = []  # the next answers: a status, a body and headers
        self.headers = {}  # of the usual answers
        self.awake = threading.Event()
        self.awake.set()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.awake.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, address):
        """A client that has stopped waiting is part of some tests."""

    @property
    def channel(self):
        return [call.payload["content"] for call in list(self.messages.values())]

    @property
    def methods(self):
        return [call.method for call in self.calls]

    def answer(self, call):
        self.calls.append(call)
        self.awake.wait(30)
        if self.script:
            return self.script.pop(0)
        id = str(len(self.calls)) if call.method == "POST" else call.path.rpartition("/messages/")[2]
        if call.method != "POST" and id not in self.messages:
            return 404, {"code": 10008}, {}
        if call.method == "DELETE":
            del self.messages[id]
            return 204, None, self.headers
        if len(call.payload["content"]) > 2000 or len(call.files) > 10 or not (call.payload["content"] or call.files):
            return 400, {"code": 50035}, {}
        self.messages[id] = call
        return (
            (200, {"id": id}, self.headers) if "wait=true" in call.query or call.method == "PATCH" else (204, None, {})
        )


class Handler(BaseHTTPRequestHandler):
    def serve(self):
        body, files = self.rfile.read(int(self.headers.get("Content-Length", 0))), []
        if (kind := self.headers.get("Content-Type", "")).startswith("multipart/"):
            parts = message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + body).get_payload()
            body, *files = (part.get_payload(decode=True) for part in parts)
        address = urlsplit(self.path)
        call = Call(self.command, address.path, address.query, json.loads(body or "{}"), files)
        status, answer, headers = self.server.answer(call)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        if answer is not None:
            self.wfile.write(json.dumps(answer).encode())

    do_GET = do_POST = do_PATCH = do_DELETE = serve

    def log_message(self, *_):
        pass
