"""Who shares a turn at the threads with whom."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from starlette.requests import HTTPConnection

from endtimes.server import callers


def caller(path, address="192.0.2.1", cookie=b""):
    request = HTTPConnection({"type": "http", "path": path, "client": (address, 1), "headers": [(b"cookie", cookie)]})
    with ThreadPoolExecutor(1) as apart:  # the browser tests leave an event loop running in this thread
        return apart.submit(asyncio.run, callers.identify(request)).result()


def test_strangers_at_one_address_share_a_turn():
    assert caller("/login/") == caller("/") != caller("/login/", "192.0.2.2")


def test_a_check_of_health_waits_for_no_sign_in_and_for_no_other_address():
    assert caller("/health/") not in (caller("/login/"), caller("/health/", "192.0.2.2"))


def test_a_check_of_health_looks_up_no_session():
    """This test has no database, so a query would fail it."""
    assert caller("/health/", cookie=b"sessionid=" + b"a" * 32) == caller("/health/")
