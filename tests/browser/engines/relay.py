"""A SOCKS5 proxy that is all of a browser's network. It leads only to one test site, and can be cut."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

from tests.chromium import HOST

NO_PASSWORD = b"\x05\x00"
GRANTED, REFUSED = (bytes([5, status, 0, 1, 0, 0, 0, 0, 0, 0]) for status in (0, 2))


def carry(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
    hang_up(sink)


def hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


class Call(socketserver.BaseRequestHandler):
    def handle(self):
        browser, relay = self.request, self.server
        relay.calls.append(browser)
        with suppress(OSError):
            browser.recv(512)
            browser.sendall(NO_PASSWORD)
            if browser.recv(512) != relay.only_request or relay.is_cut:
                return browser.sendall(REFUSED)
            with socket.create_connection(("127.0.0.1", relay.site_port)) as site:
                browser.sendall(GRANTED)
                threading.Thread(target=carry, args=(site, browser), daemon=True).start()
                carry(browser, site)


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, site_port):
        super().__init__(("127.0.0.1", 0), Call)
        self.port, self.site_port, self.calls, self.is_cut = self.server_address[1], site_port, [], False
        self.only_request = bytes([5, 1, 0, 3, len(HOST)]) + HOST.encode() + site_port.to_bytes(2)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    @contextmanager
    def cut(self):
        self.is_cut = True
        for call in self.calls:
            hang_up(call)
        yield
        self.is_cut = False
