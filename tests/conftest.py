import pytest
from hypothesis import settings

from tests.cast import Chronicle, Table
from tests.site import Site

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture
def table(db):
    return Table()


@pytest.fixture
def chronicle(db):
    return Chronicle()


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path) as running:
        yield running
    assert "Traceback" not in running.output
