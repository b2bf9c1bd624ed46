import gc
from itertools import count
from pathlib import Path

import pytest
from django.conf import settings
from django.core.cache import cache
from django.test import TransactionTestCase
from django.utils import translation

from tables.lobby.hall import keeping
from tables.sockets import door
from tests.support import migrated, pristine

pytest_plugins = [
    "pytester",
    "tests.support.browsers",
    "tests.support.luck",
    "tests.support.redis",
    "tests.support.sites",
    "tests.support.tasks",
    "tests.tables.world",
]
DAYS = count(0, 86_400)


def pytest_configure():
    gc.set_threshold(20_000)


def pytest_collection_finish():
    """What has been imported stays to the end, so no collection need look at it again."""
    gc.freeze()


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """Every test process has a folder and a PostgreSQL of its own, so no database needs a suffix."""
    if settings.EMBEDDED:
        migrated.copy_sqlite(Path(settings.DATABASES["default"]["TEST"]["NAME"]))


@pytest.fixture(scope="session")
def django_db_keepdb():
    """The database is a fresh copy, and goes with its folder."""
    return True


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        put_back = pristine.keep()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", staticmethod(put_back))
        yield


@pytest.fixture(autouse=True)
def _fresh_process_state():
    """Rate limits live in the cache and in `door`, and a request leaves its language on the thread."""
    cache.clear()
    door.counter = door.Counter()
    translation.deactivate()


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


@pytest.fixture(autouse=True)
def _nothing_kept(monkeypatch):
    """What the lobby would keep for some seconds is read afresh each time."""
    monkeypatch.setattr(keeping, "monotonic", DAYS.__next__)
