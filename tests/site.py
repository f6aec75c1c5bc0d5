"""A real server in a process of its own, for the tests, the benchmark and the screenshots."""

import os
import re
import signal
import socket
import ssl
import subprocess
import sys
import time
from pathlib import Path

import httpx

from tests.chromium import HOST

PASSWORD = "the stars are right"
# For httpx, which would otherwise look for a proxy, and load every certificate for each client.
PLAIN = {"trust_env": False, "verify": ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(url, process, patience=60):
    deadline = time.monotonic() + patience
    while process.poll() is None and time.monotonic() < deadline:
        try:
            return httpx.get(url, **PLAIN, timeout=patience).raise_for_status()
        except httpx.TransportError:
            time.sleep(0.02)
    raise RuntimeError(f"Nothing answered at {url}")


def eventually(condition, patience=30):
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened"
        time.sleep(0.05)
    return result


class Site:
    def __init__(self, folder, *, program=None, **env):
        self.folder, self.port = Path(folder), free_port()
        self.data = self.folder / "data"
        self.direct = f"http://127.0.0.1:{self.port}"
        self.url = f"http://{HOST}:{self.port}"
        self.program = program or [Path(sys.executable).with_name("endtimes")]
        ours = {"ENDTIMES_DATA": str(self.data), "ENDTIMES_URL": self.url, "ENDTIMES_RATE_LIMIT": "0"}
        self.env = {**os.environ, "PYTHONPATH": "", "DATABASE_URL": "", **ours, **env}
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    def start(self, *options):
        with (self.folder / "output").open("a") as output:
            command = [*self.program, "serve", "--port", str(self.port), *options]
            self.process = subprocess.Popen(
                command, env=self.env, cwd=self.folder, stdout=output, stderr=output, process_group=0
            )
        try:
            wait_for(f"{self.direct}/health/", self.process)
        except Exception as error:
            self.kill()
            raise RuntimeError(self.output) from error
        return self

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        try:
            return self.process.wait(15)
        finally:
            self.kill()

    def kill(self):
        """With its workers."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    @property
    def output(self):
        return (self.folder / "output").read_text()

    @property
    def first_link(self):
        return re.search(r"http\S+/welcome/\S+", self.output).group()

    def run(self, *arguments, stdin=""):
        command = [*self.program, *arguments]
        return subprocess.run(command, env=self.env, cwd=self.folder, input=stdin, text=True, capture_output=True)

    def account(self, name):
        """Makes one, and gives a REST client for it."""
        self.run("user", "add", name, "--password-stdin", stdin=PASSWORD).check_returncode()
        return self.client(self.run("token", name, "--write").stdout.strip())

    def client(self, token):
        headers = {"Authorization": f"Bearer {token}"}
        return httpx.Client(base_url=f"{self.direct}/api/v1/", headers=headers, **PLAIN, timeout=30)

    def signed_in(self, name):
        """A client for pages, as htmx would be."""
        client = httpx.Client(base_url=self.direct, **PLAIN, timeout=30)
        client.get("/login/")
        form = {"username": name, "password": PASSWORD, "csrfmiddlewaretoken": client.cookies["csrftoken"]}
        assert client.post("/login/", data=form).status_code == 302
        client.headers["X-CSRFToken"] = client.cookies["csrftoken"]
        return client
