import pytest
from django.core.cache import cache
from django.utils import translation

from tables.sockets import door

pytest_plugins = [
    "pytester",
    "tests.support.browsers",
    "tests.support.sites",
    "tests.support.tasks",
    "tests.tables.world",
]


@pytest.fixture(autouse=True)
def _fresh_process_state():
    """Rate limits live in the cache and in `door`, and a request leaves its language on the thread."""
    cache.clear()
    door.counter = door.Counter()
    translation.deactivate()
