"""The command line and the server, with a real process."""

import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from tests.remote import campaign_with, roll, stream
from tests.site import PASSWORD, PLAIN, Site, free_port

ROOT = Path(__file__).parents[3]


def test_ctrl_c_stops_it_with_sockets_open_and_everything_is_there_after(site):
    assert "/welcome/" in site.output
    keeper = site.account("kim")
    campaign = campaign_with(keeper)
    event = roll(keeper, campaign)
    with stream(site, keeper, campaign):
        assert site.stop() == 0
    site.start()
    assert site.output.count("/welcome/") == 1
    assert keeper.get(f"campaigns/{campaign}/events/").json()["results"] == [event]
    assert (site.folder / "data/secret-key").stat().st_mode & 0o077 == 0


def test_it_listens_on_loopback_unless_asked(new_site):
    def reachable():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.2", site.port)) == 0  # loopback, but not the address that it binds

    def answers_any_name():
        return httpx.get(f"{site.direct}/health/", headers={"Host": "laptop.local"}, **PLAIN).is_success

    with new_site(ENDTIMES_URL="") as site:
        assert not reachable() and not answers_any_name()
        site.stop()
        site.start("--lan")
        assert reachable() and answers_any_name()
        assert "█" in site.output or "not on a network" in site.output


def test_the_commands_say_what_is_wrong(new_site):
    site = new_site("sqlite").start()
    site.account("kim")
    for arguments, stdin, complaint in [
        (["user", "add", "KIM", "--password-stdin"], PASSWORD, "is taken"),
        (["user", "add", "ana", "--password-stdin"], "short", "too short"),
        (["token", "nobody"], "", "no account called nobody"),
        (["serve", "--port", str(site.port)], "", "--port"),
        (["serve", "--workers", "2"], "", "one worker"),
        (["serve", "--port", str(free_port())], "", "served already"),
        (["user", "reset", "nobody"], "", "no account called nobody"),
    ]:
        result = site.run(*arguments, stdin=stdin)
        assert result.returncode and complaint in result.stderr and not result.stdout


@pytest.mark.parametrize(
    ("env", "complaint"),
    [
        ({"DATABASE_URL": "mysql://localhost/endtimes"}, "DATABASE_URL must look like"),
        ({"DATABASE_URL": "postgres://kim:hunter2@/endtimes?host=/nonexistent"}, "The database reports"),
        ({"ENDTIMES_SECRET_KEY": "hunter2"}, "at least 50 characters"),
        ({"ENDTIMES_RATE_LIMIT": "lots"}, "ENDTIMES_RATE_LIMIT must be"),
    ],
)
def test_a_bad_variable_is_named(tmp_path, env, complaint):
    said = Site(tmp_path, **env).run("token", "kim").stderr
    assert complaint in said and "hunter2" not in said and "Traceback" not in said


def test_commands_work_beside_the_server(site):
    site.account("kim")
    ana = Site.account(site, "ana")  # by `user add` and `token`
    browser = site.signed_in("ana")
    assert ana.get("campaigns/").is_success and browser.get("/site/").status_code == 403
    site.run("user", "admin", "ana").check_returncode()
    assert browser.get("/site/").is_success
    link = site.run("user", "reset", "Kim").stdout.strip()
    assert "A new password for kim" in browser.get(link.removeprefix(site.url)).text


@pytest.mark.slow
def test_commands_that_start_together_on_an_empty_folder_take_turns(tmp_path):
    site = Site(tmp_path)
    with ThreadPoolExecutor() as pool:
        results = pool.map(lambda name: site.run("user", "add", name, "--password-stdin", stdin=PASSWORD), "ab")
    assert [result.stderr for result in results] == ["", ""]


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc")
def test_sqlite_does_not_pay_for_postgres(new_site):
    with new_site("sqlite") as site:
        campaign_with(site.account("kim"))
        assert "psycopg" not in Path(f"/proc/{site.process.pid}/maps").read_text()


def test_a_worker_starts_from_the_application_alone_and_loads_no_library_that_few_requests_need(tmp_path):
    env = Site(tmp_path).env | {"DJANGO_SETTINGS_MODULE": "endtimes.settings"}
    code = "import sys, endtimes.asgi, endtimes.server.serving; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], env=env, cwd=tmp_path, text=True).split())
    assert "endtimes.urls" in loaded
    assert not loaded & {"httpx", "icepool", "markdown_it", "PIL", "pyvips", "segno", "tomlkit"}
    assert not loaded & {"django.test", "drf_spectacular.openapi"}, "Describe a view with `documented`"


def test_stalled_uploads_hold_up_nobody_and_a_chunked_body_is_read(site):
    keeper = site.account("kim")
    start = (
        f"POST /api/v1/campaigns/ HTTP/1.1\r\nHost: localhost\r\nAuthorization: {keeper.headers['Authorization']}\r\n"
    )
    with ExitStack() as stalled:
        for _ in range(12):
            client = stalled.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            client.sendall(f"{start}Content-Type: application/json\r\nContent-Length: 99\r\n\r\n{{".encode())
        chunks, kind = iter([b'{"name": ', b'"In pieces"}']), {"Content-Type": "application/json"}
        assert keeper.post("campaigns/", content=chunks, headers=kind).json()["name"] == "In pieces"


def test_an_oversized_request_is_refused_before_it_is_read(site):
    with socket.create_connection(("127.0.0.1", site.port)) as client:
        client.sendall(b"POST /login/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999999\r\n\r\n")
        assert client.recv(12) == b"HTTP/1.1 413"


@pytest.mark.slow
def test_the_wheel_works_outside_the_checkout(tmp_path):
    def uv(*arguments):
        return subprocess.run([ROOT / "scripts/uv", "--quiet", *arguments], check=True, cwd=tmp_path)

    uv("build", "--wheel", "--out-dir", tmp_path, ROOT)
    uv("export", "--frozen", "--no-dev", "--no-emit-project", "--no-hashes", "-o", tmp_path / "pins.txt")
    uv("venv", tmp_path / "env")
    uv(
        "pip",
        "install",
        "--no-compile-bytecode",
        "--python",
        tmp_path / "env",
        "-c",
        tmp_path / "pins.txt",
        *tmp_path.glob("*.whl"),
    )
    site = Site(tmp_path, program=[tmp_path / "env/bin/endtimes"])
    keeper = site.account("kim")
    with site:
        campaign = campaign_with(keeper)
        assert 1 <= roll(keeper, campaign)["result"]["total"] <= 6
        browser = site.signed_in("kim")
        stylesheet = browser.get(f"/campaigns/{campaign}/").text.split('rel="stylesheet" href="')[1].partition('"')[0]
        assert "immutable" in browser.get(stylesheet).headers["Cache-Control"]
