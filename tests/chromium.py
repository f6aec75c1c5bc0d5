"""The browser. Run as a script, it succeeds if there is one on PATH."""

import shutil
import sys

HOST = "table.test"  # not localhost, which browsers trust as they would not trust a table's LAN
NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]  # the first is twice as quick
PATH = next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright):
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    only_loopback = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"
    return playwright.chromium.launch(executable_path=PATH, args=[*quiet, only_loopback])


if __name__ == "__main__":
    sys.exit(PATH is None)
