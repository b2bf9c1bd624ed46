import pytest
from django.core.cache import cache
from django.utils import translation

pytest_plugins = [
    "pytester",
    "tests.support.browsers",
    "tests.support.sites",
    "tests.support.tasks",
    "tests.tables.world",
]


@pytest.fixture(autouse=True)
def _fresh_process_state():
    """Rate limits live in the cache, and a request leaves its language active on the thread."""
    cache.clear()
    translation.deactivate()
