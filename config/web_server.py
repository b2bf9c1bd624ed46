"""How daphne is run, on both stacks."""

import argparse
import asyncio
import gc
import socket
import sys
from collections.abc import Callable

HOST = "127.0.0.1"
COLLECT_SECONDS = 240

# The names of daphne's `Server` arguments, which its command-line flags follow.
LIMITS = {
    "websocket_max_message_size": 64 * 1024,
    "websocket_max_frame_size": 64 * 1024,
    "ping_interval": 5,
    "ping_timeout": 10,
}


def limit_flags() -> list[str]:
    return [f"--{name.replace('_', '-')}={value}" for name, value in LIMITS.items()]


def calm_the_collector() -> None:
    """A full collection stops every socket. Keep it rare, and off all that start-up has made."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 5, 50)
    collect_every(COLLECT_SECONDS, asyncio.get_event_loop())


def collect_every(seconds: float, loop: asyncio.AbstractEventLoop) -> None:
    """A closed socket is an old cycle, which only a full collection frees. Moves alone seldom set one off."""

    def collect() -> None:
        gc.collect()
        collect_every(seconds, loop)

    loop.call_later(seconds, collect)


def favour_the_loop() -> None:
    """After each write to a socket, the event loop waits this long for a busy thread to let it go on."""
    sys.setswitchinterval(0.0005)


def port_number(text: str) -> int:
    """Read a `--port` argument."""
    if not (text.isascii() and text.isdigit() and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port: give a number from 1 to 65535")
    return int(text)


def why_not_listen(port: int, host: str = HOST) -> str | None:
    """The system's reason why a server could not listen on this port, if there is one."""
    try:
        socket.create_server((host, port)).close()
    except OSError as error:
        return (error.strerror or str(error)).partition(" (while")[0].lower()
    except OverflowError:
        return "there is no such port"
    return None


def serve(port: int, on_ready: Callable[[], None], host: str = HOST) -> bool:
    """Serve in this process until SIGINT or SIGTERM. False if the server could not start."""
    # Importing daphne's server installs Twisted's reactor, which no other command should pay for.
    from daphne.server import Server, twisted_loop

    from config.asgi import application

    server = Server(
        application,
        endpoints=[f"tcp:port={port}:interface={host}"],
        ready_callable=lambda: twisted_loop.call_soon(on_ready),
        **LIMITS,
    )
    server.run()
    return not server.abort_start
