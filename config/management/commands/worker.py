import os
import signal
import subprocess
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from config.celery import CLOCKS_QUEUE, SCHEDULE_QUEUE, app
from config.ops.services_command import ServicesCommand

PARTS = {
    "tasks": [f"--queues={SCHEDULE_QUEUE},celery"],
    # It runs the sweep and nothing else, so no bot, review or rollover can make a time-out wait.
    "clocks": [f"--queues={CLOCKS_QUEUE}", "--pool=solo"],
}
_ALONE = ["--without-gossip", "--without-mingle", "--without-heartbeat"]


class Command(ServicesCommand):
    help = "Run the services stack's two workers: one for the tables' clocks, and one for all other tasks."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--only", choices=list(PARTS), help="run this one, and the other elsewhere")
        parser.add_argument(
            "--concurrency", type=int, default=3, metavar="N", help="tasks at once; default: %(default)s"
        )

    def handle(self, *args: Any, only: str | None, concurrency: int, **options: Any) -> None:
        if concurrency < 3:
            raise CommandError(
                "--concurrency must be 3 or more, so that slow mail and pushes hold up no bot."
            )
        flag = f"--concurrency={concurrency}"
        if only:
            sys.exit(app.start(["worker", *_ALONE, *PARTS[only], flag]))
        self.run_together([[sys.executable, "-Pm", "config", "worker", f"--only={p}", flag] for p in PARTS])

    def run_together(self, commands: list[list[str]]) -> None:
        """When one ends, so do the others and this process, which its supervisor then restarts."""
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        children = [subprocess.Popen(command) for command in commands]
        try:
            _, status = os.wait()
        except KeyboardInterrupt:
            return
        finally:
            for child in children:
                child.terminate()
            for child in children:
                child.wait()
        raise CommandError(f"A worker has ended, with code {os.waitstatus_to_exitcode(status)}.")
