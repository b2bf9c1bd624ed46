"""The commands of the services stack's own processes. `make services` and the compose file both run these."""

from config.web_server import limit_flags

_CELERY = ["celery", "--app=config.celery"]
_WORKER = [*_CELERY, "worker", "--without-gossip", "--without-mingle", "--without-heartbeat"]

BACKGROUND = {
    "worker": [*_WORKER, "--queues=schedule,celery", "--concurrency=3"],
    # It runs the sweep and nothing else, so no bot, review or rollover can make a time-out wait.
    "clocks": [*_WORKER, "--queues=clocks", "--pool=solo"],
    "beat": [*_CELERY, "beat"],
}


def web(host: str, port: int) -> list[str]:
    return [
        "daphne",
        f"--bind={host}",
        f"--port={port}",
        "--verbosity=0",
        *limit_flags(),
        "config.asgi:application",
    ]
