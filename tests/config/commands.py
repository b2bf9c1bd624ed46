"""Runs the `istaka` command as a user would."""

import subprocess
import sys
from pathlib import Path

from config.local.processes import neutral_environment

CHECKOUT = Path(__file__).parents[2]


def istaka(*arguments, cwd=CHECKOUT, **variables):
    environment = neutral_environment() | {"PYTHONPATH": str(CHECKOUT)}
    return subprocess.run(
        [sys.executable, "-P", "-m", "config", *map(str, arguments)],
        env=environment | {name: str(value) for name, value in variables.items()},
        cwd=cwd,
        capture_output=True,
        text=True,
        timeout=120,
    )


def one_line_error(done):
    assert done.returncode != 0
    [line] = done.stderr.strip().splitlines()
    return line
