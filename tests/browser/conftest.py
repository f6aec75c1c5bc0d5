import pytest
from playwright.sync_api import expect, sync_playwright

from tests import chromium
from tests.browser.people import Evening

expect.set_options(timeout=10_000)


@pytest.fixture(scope="module")
def browser():
    """With no Chromium these tests fail. They are never skipped."""
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture
def sample():
    return "endtimes"


@pytest.fixture
def scenario():
    return False


@pytest.fixture
def evening(site, browser, sample, scenario):
    evening = Evening(site, browser, sample, scenario)
    yield evening
    evening.close()
    assert not evening.faults, "\n".join(evening.faults)
