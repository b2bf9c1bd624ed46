"""How daphne is run, on both stacks."""

import argparse
import asyncio
import gc
import random
import resource
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.conf import settings

HOST = "127.0.0.1"
SETTLE_SECONDS = 120
WEIGH_SECONDS = 20
MOST_GROWTH, MOST_GROWTH_WHILE_BUSY = 1.5, 3
OPEN_FILES = 65_536

# The names of daphne's `Server` arguments, which its command-line flags follow.
LIMITS = {
    "websocket_max_message_size": 64 * 1024,
    "websocket_max_frame_size": 64 * 1024,
    "ping_interval": 5,
    "ping_timeout": 10,
}


def limit_flags() -> list[str]:
    return [f"--{name.replace('_', '-')}={value}" for name, value in LIMITS.items()]


def restrain(server: Any) -> None:
    """A flag may tighten a limit. To daphne, 0 means none."""
    for name, most in LIMITS.items():
        given = getattr(server, name)
        setattr(server, name, given if 0 < given < most else most)
    # The request is whole by then, so this times only the site. One dropped in a crowd starts again.
    server.websocket_handshake_timeout = server.websocket_connect_timeout
    # An access log would hold password reset links and room codes.
    server.action_logger = None
    # daphne would believe anybody's headers. `config.server.proxies` believes those of TRUSTED_PROXIES.
    server.proxy_forwarded_address_header = None


def allow_many_sockets() -> None:
    """The usual limit of 1,024 open files is one that a process may raise by itself."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else hard
    if 0 < soft < wanted:
        with suppress(OSError, ValueError):  # macOS has a ceiling that it does not tell.
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def hold_daphne_to_limits() -> None:
    """Whatever its flags. daphne imports the application before it runs its server, and offers no hook."""
    from daphne.http_protocol import HTTPFactory
    from daphne.server import Server

    run = Server.run

    def restrained_run(server: Any) -> None:
        restrain(server)
        allow_many_sockets()
        run(server)

    Server.run = restrained_run
    # Twisted would write a line of an access log for each request, which nothing reads.
    HTTPFactory.log = lambda *_request: None


def pool_connections() -> None:
    """Call it before a web process connects. A worker would close a pool after every task."""
    if settings.EMBEDDED or not settings.DATABASE_POOL_SIZE:
        return
    # Every command imports this module, and few need psycopg.
    from config.backends.postgres.patience import Connection

    database: dict[str, Any] = settings.DATABASES["default"]
    database.update(CONN_MAX_AGE=0, CONN_HEALTH_CHECKS=False)
    database["OPTIONS"]["pool"] = {
        "connection_class": Connection,
        "min_size": min(4, settings.DATABASE_POOL_SIZE),
        "max_size": settings.DATABASE_POOL_SIZE,
        "timeout": 5,
        # Its pauses between attempts double until it gives up; the next request then starts afresh.
        "reconnect_timeout": 4,
    }


def calm_the_collector(is_busy: Callable[[], bool]) -> None:
    """A collection stops every socket. Keep young ones short, and full ones rare and off start-up."""
    gc.freeze()
    gc.set_threshold(3_000, 3, 1_000)
    loop = asyncio.get_event_loop()
    # Until the crowd is back after a restart, memory grows with nothing to collect.
    loop.call_later(SETTLE_SECONDS, lambda: collect_on_growth(loop, sys.getallocatedblocks(), is_busy))


def collect_on_growth(loop: asyncio.AbstractEventLoop, needed: int, is_busy: Callable[[], bool]) -> None:
    """A slow page leaves old cycles, which only a full collection frees. Moves alone seldom set one off.

    `needed` is the number of memory blocks that the last one left, or that the process settled at.
    """
    if sys.getallocatedblocks() > (MOST_GROWTH_WHILE_BUSY if is_busy() else MOST_GROWTH) * needed:
        gc.collect()
        needed = sys.getallocatedblocks()
    # By lot, so that processes which started together do not stop together.
    loop.call_later(WEIGH_SECONDS * random.uniform(0.5, 1.5), collect_on_growth, loop, needed, is_busy)


def port_number(text: str) -> int:
    """Read a `--port` argument."""
    if not (text.isascii() and text.isdigit() and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port: give a number from 1 to 65535")
    return int(text)


def why_not_listen(port: int, host: str = HOST) -> str | None:
    """The system's reason why a server could not listen on this port, if there is one."""
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        return (error.strerror or str(error)).partition(" (while")[0].lower()
    except OverflowError:
        return "there is no such port"
    return None
