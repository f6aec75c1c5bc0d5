"""A public server as docs/hosting.md sets it up: behind deploy/Caddyfile, with HTTPS."""

import asyncio
import json
import shutil
import ssl
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from axes.models import AccessAttempt
from websockets.asyncio.client import connect

from tests.remote import PATIENCE, campaign_with, roll
from tests.site import PASSWORD, PLAIN, Site, eventually, free_port

ROOT = Path(__file__).parents[3]
CADDY = shutil.which("caddy")


@pytest.fixture
def public(new_site, require, tmp_path):
    """Only the addresses are changed, and the certificate is Caddy's own, trusted by nothing but this test."""
    require("Caddy", CADDY)
    port = free_port()
    site = new_site(ENDTIMES_URL=f"https://localhost:{port}").start()
    site.url = site.env["ENDTIMES_URL"]
    private = "admin off\ndefault_bind 127.0.0.1\nauto_https disable_redirects\nlocal_certs\nskip_install_trust\n"
    config = (ROOT / "deploy/Caddyfile").read_text().replace("\n{\n", "\n{\n" + private)
    config = config.replace("endtimes.example.org", f"localhost:{port}").replace(":8000", f":{site.port}")
    (tmp_path / "Caddyfile").write_text(config)
    home = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], tmp_path)

    def trusting():
        with suppress(OSError, httpx.TransportError):
            context = ssl.create_default_context(cafile=tmp_path / "caddy/pki/authorities/local/root.crt")
            return httpx.get(f"{site.url}/health/", verify=context, trust_env=False).is_success and context

    with (
        (tmp_path / "log").open("w") as log,
        subprocess.Popen([CADDY, "run"], cwd=tmp_path, env=home, stderr=log) as caddy,
    ):
        try:
            yield site, eventually(trusting)
        finally:
            caddy.kill()


def test_signing_in_rolling_and_the_socket_through_the_proxy(public, tmp_path):
    site, tls = public
    keeper = site.account("kim")
    assert keeper.get("campaigns/").headers["Location"] == f"{site.url}/api/v1/campaigns/"
    keeper = httpx.Client(base_url=f"{site.url}/api/v1/", headers=keeper.headers, verify=tls, trust_env=False)
    campaign = campaign_with(keeper)
    invitation = keeper.post(f"campaigns/{campaign}/invites/").json()
    assert invitation["url"].startswith(site.url)

    # From another loopback address than the proxy's own, to tell them apart.
    transport = httpx.HTTPTransport(verify=tls, local_address="127.0.0.2")
    phone = httpx.Client(base_url=site.url, transport=transport, headers={"Origin": site.url}, timeout=30)
    assert "max-age" in phone.get(invitation["url"]).headers["Strict-Transport-Security"]
    form = {"username": "ana", "password": PASSWORD, "csrfmiddlewaretoken": phone.cookies["csrftoken"]}
    assert phone.post("/login/", data=form, headers={"X-Forwarded-For": "127.0.0.9"}).status_code == 200
    with site.orm():
        assert AccessAttempt.objects.get().ip_address == "127.0.0.2"
    assert phone.post(invitation["url"], data=form).status_code == 302
    assert all(cookie.secure for cookie in phone.cookies.jar)

    address = f"{site.url.replace('https', 'wss')}/campaigns/{campaign}/live/?page=table&after=0"
    cookie = {"Cookie": f"sessionid={phone.cookies['sessionid']}"}

    async def hear_a_roll():
        """The threaded client reads and writes one TLS session from two threads, and can hang in its handshake."""
        async with connect(address, ssl=tls, origin=site.url, additional_headers=cookie, proxy=None) as socket:
            await socket.recv()
            assert roll(keeper, campaign)["seq"] == json.loads(await socket.recv())["seq"]

    asyncio.run(asyncio.wait_for(hear_a_roll(), PATIENCE))

    site.stop()
    assert phone.get(invitation["url"], headers={"Referer": invitation["url"]}).status_code == 502
    log = eventually(lambda: "connection refused" in (text := (tmp_path / "log").read_text()) and text)
    assert invitation["code"] not in log


def test_the_deployment_check_is_clean(tmp_path):
    env = Site(tmp_path, ENDTIMES_URL="https://endtimes.example.org").env | {
        "DJANGO_SETTINGS_MODULE": "endtimes.settings"
    }
    said = subprocess.check_output([sys.executable, ROOT / "manage.py", "check", "--deploy"], env=env, text=True)
    assert "no issues (0 silenced)" in said


def test_an_error_is_logged_without_the_secret_in_its_path(new_site):
    site = new_site().start()
    keeper = site.account("kim")
    code = keeper.post(f"campaigns/{campaign_with(keeper)}/invites/").json()["code"]
    reset = site.run("user", "reset", "kim").stdout.strip().removeprefix(site.url)
    with site.orm() as database, database.cursor() as cursor:
        cursor.execute("ALTER TABLE accounts_user RENAME TO gone")
        cursor.execute("ALTER TABLE campaigns_invite RENAME TO gone_too")
    pages = [httpx.get(site.direct + path, **PLAIN) for path in ["/health/", f"/join/{code}/", reset]]
    for answer in *pages, keeper.post(f"invites/{code}/accept/"):
        assert answer.status_code >= 500 and "accounts_user" not in answer.text
    assert "/join/***/" in site.output and "Traceback" in site.output
    for secret in code, reset.split("/")[2], keeper.headers["Authorization"].split()[1]:
        assert secret not in site.output
