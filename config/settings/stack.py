"""The two stacks: embedded by default, services when DATABASE_URL and REDIS_URL are set."""

import os
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from config import data_folder
from config.settings.environment import env

REDIS_URL = env.str("REDIS_URL", default="")
EMBEDDED = not REDIS_URL

if bool(env.str("DATABASE_URL", default="")) == EMBEDDED:
    raise ImproperlyConfigured(
        "Set both DATABASE_URL and REDIS_URL for the services stack, or neither to run embedded."
    )

# Several machines cannot share a generated key, so the services stack must be given one.
# Not through `env`, which takes a value that starts with $ for the name of another variable.
SECRET_KEY = os.environ.get("SECRET_KEY") or (data_folder.secret_key(data_folder.path()) if EMBEDDED else "")


def _sqlite() -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data_folder.path() / "istaka.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL",
            # A deferred transaction that reads and then writes fails at once when another thread is writing.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }


def _postgres() -> dict[str, Any]:
    if not env.str("DATABASE_URL").startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgres:// or postgresql://.")
    database: dict[str, Any] = env.db("DATABASE_URL", engine="config.postgres")
    options = database.setdefault("OPTIONS", {})
    options.setdefault("connect_timeout", 5)
    # config.asgi asks for a pool. A prefork worker would close it after every task.
    if pool_size := env.int("DATABASE_POOL_SIZE", default=0):
        options["pool"] = {
            "min_size": min(4, pool_size),
            "max_size": pool_size,
            "timeout": 5,
            # Its pauses between attempts double until it gives up; the next request then starts afresh.
            "reconnect_timeout": 4,
        }
    else:
        database.update(CONN_MAX_AGE=None, CONN_HEALTH_CHECKS=True)
    return database


_REDIS_TIMEOUTS = {"socket_connect_timeout": 1, "socket_timeout": 2}

DATABASES = {"default": _sqlite() if EMBEDDED else _postgres()}

CACHES: dict[str, dict[str, Any]]
CHANNEL_LAYERS: dict[str, dict[str, Any]]
if EMBEDDED:
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 50_000},
        }
    }
    CHANNEL_LAYERS = {"default": {"BACKEND": "config.layers.embedded.EmbeddedLayer"}}
else:
    if not REDIS_URL.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL must start with redis:// or rediss://.")
    CACHES = {
        "default": {
            "BACKEND": "config.cache.SharedCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": _REDIS_TIMEOUTS,
        }
    }
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "config.layers.redis.RedisLayer",
            "CONFIG": {"url": REDIS_URL, **_REDIS_TIMEOUTS},
        }
    }
