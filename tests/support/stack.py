"""Chooses the stack that in-process tests run on. Loaded with `-p`, so it acts before Django's settings."""

import os
import tempfile

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config):
    folder = tempfile.TemporaryDirectory(prefix="istaka-tests-")
    early_config.add_cleanup(folder.cleanup)
    for name in ("DATABASE_URL", "REDIS_URL"):
        os.environ.pop(name, None)
    os.environ.update(ISTAKA_DATA_DIR=folder.name, DJANGO_SETTINGS_MODULE="tests.support.settings")
