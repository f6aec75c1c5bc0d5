"""`serve --dev` on a copy of the source, and `manage.py runserver`."""

import shutil
import socket
import sys
from pathlib import Path

import httpx
import pytest

from tests.site import PLAIN, Site, eventually

ROOT = Path(__file__).parents[3]
SOURCE = ["endtimes", "campaigns", "sheets", "rules", "templates", "static", "docs/rules"]
BROKEN_PAGE = """
from django.contrib.auth.decorators import login_not_required

urlpatterns.insert(0, path("broken/", login_not_required(lambda request: 1 / 0)))
"""


def append(path, text):
    path.write_text(path.read_text("utf-8") + text, "utf-8")


@pytest.mark.slow
def test_it_follows_the_source_and_shows_tracebacks(tmp_path):
    for folder in SOURCE:
        shutil.copytree(ROOT / folder, tmp_path / folder)
    site = Site(tmp_path, program=[sys.executable, shutil.copy(ROOT / "manage.py", tmp_path)], ENDTIMES_URL="")

    def shows(path, text):
        try:
            return text in httpx.get(site.direct + path, **PLAIN, timeout=30).text
        except httpx.TransportError:  # it was restarting
            return False

    site.start("--dev")
    try:
        with socket.socket() as probe:
            assert probe.connect_ex(("127.0.0.2", site.port))  # loopback, but not the address that it binds
        assert "/welcome/" in site.output

        append(tmp_path / "endtimes/urls.py", BROKEN_PAGE)
        assert eventually(lambda: shows("/broken/", "ZeroDivisionError"))

        style = next((tmp_path / "static").rglob("*.css"))
        append(style, "/* a new style */")
        for template in (tmp_path / "templates").rglob("*.html"):
            template.write_text(template.read_text("utf-8").replace("</body>", "A new footer</body>"), "utf-8")
        assert eventually(lambda: site.output.count("Ctrl-C stops it") >= 3)
        assert eventually(lambda: shows("/login/", "A new footer"))
        assert eventually(lambda: shows(f"/{style.relative_to(tmp_path)}", "a new style"))
    finally:
        status = site.stop()
    assert status == 0


@pytest.mark.parametrize(
    ("options", "env"),
    [(["--lan"], {}), ([], {"ENDTIMES_URL": "https://example.org"}), ([], {"ENDTIMES_LAN_URL": "http://laptop:8000"})],
)
def test_it_is_refused_for_a_site_that_others_can_reach(tmp_path, options, env):
    site = Site(tmp_path, **{"ENDTIMES_URL": ""} | env)
    result = site.run("serve", "--dev", "--port", str(site.port), *options)
    assert result.returncode == 1 and "this computer alone" in result.stderr and "Traceback" not in result.stderr


def test_a_traceback_hides_the_databases_password(client, settings):
    settings.DEBUG, settings.DATABASE_URL = True, "postgres://kim:hunter2@/endtimes"
    page = client.get("/login/", headers={"Host": "not.ours", "Accept": "text/html"}).text
    assert "DATABASE_URL" in page and "hunter2" not in page


def test_runserver_says_what_to_run(tmp_path):
    result = Site(tmp_path, program=[sys.executable, ROOT / "manage.py"]).run("runserver")
    assert result.returncode == 1 and "scripts/serve --dev" in result.stderr
