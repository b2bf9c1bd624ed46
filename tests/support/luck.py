"""Gives a test on the database the same deals, seats and bots' moves at every run, whatever ran before it."""

import random
import secrets
from functools import cache

import pytest
from django.db import connection

from accounts.models import User


def pytest_addoption(parser):
    parser.addoption("--luck", default="", help="any text, for other deals, seats and bots' moves")


@pytest.fixture(autouse=True)
def _own_luck(request, monkeypatch):
    if not request.node.get_closest_marker("database"):
        return
    seed = request.node.name + request.config.option.luck
    random.seed(seed)
    # Dice for each use, or a token drawn by a module's first import would shift the deals.
    dice = cache(lambda use: random.Random(f"{seed} {use}"))
    monkeypatch.setattr(secrets, "token_hex", lambda size=32: dice(size).randbytes(size).hex())
    monkeypatch.setattr(secrets, "randbits", dice("bits").getrandbits)
    monkeypatch.setattr(secrets, "choice", dice("choice").choice)
    request.getfixturevalue("db")
    # Seats are drawn by the user's id, and PostgreSQL's ids go on from where the last test left them.
    if connection.vendor == "postgresql":
        users = User._meta.db_table
        with connection.cursor() as cursor:
            cursor.execute(
                f"SELECT setval(pg_get_serial_sequence(%s, 'id'), coalesce(max(id), 0) + %s) FROM {users}",
                [users, random.randint(1, 1000)],
            )
