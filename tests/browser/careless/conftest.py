import pytest

from tests.browser.careless.desk import Desk
from tests.quick_site import QuickSite


@pytest.fixture(scope="module")
def shared_desk(browser, tmp_path_factory, model_site, django_db_blocker):
    """What is tested here happens in the browser, so one site on SQLite serves a whole file."""
    with QuickSite(tmp_path_factory.mktemp("site"), django_db_blocker, like=model_site("sqlite")) as site:
        desk = Desk(site, browser)
        yield desk
        desk.evening.close()
    assert "Traceback" not in site.output


@pytest.fixture
def desk(shared_desk):
    shared_desk.evening.faults.clear()
    yield shared_desk
    shared_desk.page.evaluate("localStorage.clear()")  # or the next test is offered what this one left unsent
    shared_desk.page.unroute_all()
    shared_desk.page.context.set_offline(False)
    assert not shared_desk.evening.faults
