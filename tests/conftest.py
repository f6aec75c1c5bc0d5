import gc
import os
from contextlib import ExitStack
from functools import cache

import pytest
from django.conf import settings as django_settings
from hypothesis import settings

from tests.cast import Chronicle, Table
from tests.postgres import INITDB, Postgres
from tests.quick_site import QuickSite
from tests.seeding import seed_dice

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"browser", "new_site", "postgres"} & set(item.fixturenames):
            item.add_marker("slow")
        if "db" in item.fixturenames or item.get_closest_marker("django_db"):
            item.add_marker("database")


def pytest_collection_finish():
    """As the server does, so that the garbage collector does not keep walking all that has been imported."""
    gc.freeze()
    gc.set_threshold(5000)


@pytest.fixture(autouse=True)
def seeded_dice():
    seed_dice()


@pytest.fixture
def table(db):
    return Table()


@pytest.fixture
def chronicle(db):
    return Chronicle()


@pytest.fixture(scope="session")
def require():
    """Most people who work on the app have no Postgres or Caddy. CI must."""

    def require(program, found):
        if not found:
            (pytest.fail if os.getenv("CI") or os.getenv("TEST_ON") else pytest.skip)(f"{program} is not installed")

    return require


@pytest.fixture(scope="session")
def postgres(require):
    require("Postgres", INITDB)
    with Postgres() as cluster:
        yield cluster


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    if django_settings.POSTGRES:
        django_settings.DATABASES["default"]["OPTIONS"]["host"] = str(request.getfixturevalue("postgres").folder)


@pytest.fixture(scope="session")
def model_site(request, tmp_path_factory, django_db_blocker):
    """Migrating and collecting static files take longer than most tests, so each is done once."""

    @cache
    def on(database):
        env = {}
        if database == "postgres":
            env = {"like": on("sqlite"), "DATABASE_URL": request.getfixturevalue("postgres").create()}
        with QuickSite(tmp_path_factory.mktemp("model"), django_db_blocker, **env) as site:
            return site

    return on


@pytest.fixture
def new_site(request, tmp_path_factory, model_site, django_db_blocker):
    """Makes sites that have not started yet, on this run's database unless told, and stops them at the end."""

    def new_site(on=None, **env):
        on = on or ("postgres" if django_settings.POSTGRES else "sqlite")
        model = model_site("sqlite" if "DATABASE_URL" in env else on)
        if on == "postgres" and "DATABASE_URL" not in env:
            env["DATABASE_URL"] = request.getfixturevalue("postgres").create(like=model.env["DATABASE_URL"])
        return started.push(QuickSite(tmp_path_factory.mktemp("site"), django_db_blocker, like=model, **env))

    with ExitStack() as started:
        yield new_site


@pytest.fixture
def site(new_site):
    with new_site() as running:
        yield running
    assert "Traceback" not in running.output
