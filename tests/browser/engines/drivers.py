"""WebKit and Firefox as the system packages them. Playwright drives only builds of its own."""

import os
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager, suppress

from marionette_driver.errors import MarionetteException
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.file_detector import UselessFileDetector

from tests.site import eventually, free_port, wait_for

DOUBLE_TAP = 0.5  # seconds within which a page takes two taps on one spot for one
PATIENCE = 90  # seconds for a driver's answer


class Window:
    """What the two drivers have in common, and waiting. Controls are found by XPath, and get real clicks and keys."""

    def __init__(self, driver, go, photograph):
        self.driver, self.go, self.photograph = driver, go, photograph
        self.tapped = 0

    def run(self, script):
        return self.driver.execute_script(script)

    def until(self, attempt, what):
        """A page may be loading or being redrawn, so a driver's error is only a reason to try again."""
        last = None

        def succeeds():
            nonlocal last
            try:
                return attempt()
            except (MarionetteException, WebDriverException) as error:
                last = error

        try:
            return eventually(succeeds, patience=30)
        except AssertionError:
            raise AssertionError(f"Waited for {what} at {self.run('return location.href')}. {last or ''}") from None

    def holds(self, condition):
        return self.until(lambda: self.run(f"return document.readyState === 'complete' && ({condition})"), condition)

    def shows(self, selector, words):
        text = rf"document.querySelector({selector!r})?.textContent.replace(/\s+/g, ' ')"
        return self.holds(f"{text}.includes({words!r})")

    def find(self, xpath):
        """The first that is drawn, scrolled clear of the bars."""
        script = f"""
            const found = document.evaluate({xpath!r}, document, null, XPathResult.ORDERED_NODE_ITERATOR_TYPE);
            let control;
            do control = found.iterateNext(); while (control && !control.getClientRects().length);
            control?.scrollIntoView({{ block: "center" }});
            return control;"""
        return self.until(lambda: self.run(script), xpath)

    def tap(self, words):
        xpath = f"//*[self::a or self::button][normalize-space()='{words}' or @aria-label='{words}'][not(@data-deaf)]"
        time.sleep(max(0, self.tapped + DOUBLE_TAP - time.monotonic()))
        self.until(lambda: self.find(xpath).click() or True, words)
        self.tapped = time.monotonic()

    def type(self, xpath, keys):
        self.find(xpath).send_keys(keys)

    def resize(self, width, height):
        self.driver.set_window_rect(width=width, height=height)


def at_home_in(folder):
    return {name: str(folder) for name in ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")}


@contextmanager
def running(command, folder, **env):
    env = os.environ | at_home_in(folder) | env
    with (folder / "output").open("w") as output:
        process = subprocess.Popen(command, env=env, stdout=output, stderr=output, process_group=0)
    try:
        yield process
    finally:
        for how in signal.SIGTERM, signal.SIGKILL:  # the second is for whatever the first has left
            with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                os.killpg(process.pid, how)
                process.wait(10)


@contextmanager
def webkit(folder, relay, require):
    for program in "WebKitWebDriver", "xvfb-run", "xauth":
        require(program, shutil.which(program))
    options, port = webdriver.WebKitGTKOptions(), free_port()
    options.add_argument("--automation")
    options.add_argument(f"--proxy=socks5://127.0.0.1:{relay.port}")  # it ignores WebDriver's own `socksProxy`
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x1000x24"]
    with running(
        [*screen, "WebKitWebDriver", f"--port={port}"], folder, WEBKIT_DISABLE_COMPOSITING_MODE="1"
    ) as process:
        wait_for(f"http://127.0.0.1:{port}/status", process)
        direct = ClientConfig(
            f"http://127.0.0.1:{port}", proxy=webdriver.Proxy({"proxyType": "DIRECT"}), timeout=PATIENCE
        )
        with webdriver.Remote(
            direct.remote_server_addr, options=options, client_config=direct, file_detector=UselessFileDetector()
        ) as driver:
            yield Window(driver, driver.get, driver.get_screenshot_as_png)


@contextmanager
def firefox(folder, relay, require):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    require("Firefox", program)
    port = free_port()
    preferences = {
        "marionette.port": port,
        "network.proxy.type": 1,
        "network.proxy.socks": '"127.0.0.1"',
        "network.proxy.socks_port": relay.port,
        "network.proxy.socks5_remote_dns": "true",
        "network.proxy.allow_bypass": "false",
        "network.proxy.failover_direct": "false",
        "network.dns.disabled": "true",
        "network.trr.mode": 5,  # no DNS over HTTPS
        "network.captive-portal-service.enabled": "false",
        "network.connectivity-service.enabled": "false",
        "network.manage-offline-status": "false",
    }
    (folder / "user.js").write_text("".join(f'user_pref("{name}", {value});\n' for name, value in preferences.items()))
    with running([program, "--headless", "--marionette", "--no-remote", "--profile", folder], folder):
        driver = Marionette(port=port, socket_timeout=PATIENCE)
        driver.start_session()
        yield Window(driver, driver.navigate, lambda: driver.screenshot(format="binary", full=False))
        driver.delete_session()
