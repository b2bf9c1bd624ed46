"""Running the site's application under daphne, for `play` and `web`."""

import gc
from collections.abc import Callable

# After a restart everybody connects at once. Past Twisted's 50, the system would drop them for seconds.
BACKLOG = 2048


def serve(port: int, on_ready: Callable[[], None], host: str) -> bool:
    """Serve in this process until SIGINT or SIGTERM. False if the server could not start."""
    # Importing daphne's server installs Twisted's reactor, which no other command should pay for.
    from daphne.endpoints import build_endpoint_description_strings
    from daphne.server import Server, twisted_loop

    from config.asgi import application

    server = Server(
        application,
        endpoints=[f"{each}:backlog={BACKLOG}" for each in build_endpoint_description_strings(host, port)],
        ready_callable=lambda: twisted_loop.call_soon(on_ready),
    )
    server.run()
    # Or the interpreter would collect every socket's remains as it exits, while the players wait.
    gc.freeze()
    return not server.abort_start
