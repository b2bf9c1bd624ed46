"""Hard as it was before it played for the match, taken from git with the whole of its engine."""

import subprocess
import sys
from dataclasses import replace
from enum import Enum
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

from rules_engine import Move, View, parse_move

NAME = "earlier"
COMMIT = "008390b"
PRESETS = ("classic", "classic-teams", "canak", "101", "101-rounds", "51")
_PACKAGE = "earlier_engine"


@cache
def _engine() -> ModuleType:
    with TemporaryDirectory() as folder:
        archive = f"{folder}/engine.zip"
        command = ["git", "archive", f"--prefix={_PACKAGE}/", f"--output={archive}", f"{COMMIT}:rules_engine"]
        subprocess.run(command, cwd=Path(__file__).parents[2], check=True)
        sys.path.append(archive)
        engine = import_module(_PACKAGE)
        sys.path.remove(archive)
    # The playings of one deal meet the same racks again, and these searches depend on nothing else.
    hard = engine.bots.hard
    hard.open_turn.plans = lru_cache(1024)(hard.open_turn.plans)
    hard.opening.most_points = lru_cache(1 << 15)(hard.opening.most_points)
    return engine


def _as_earlier(value: object) -> object:
    """The same value in that engine's classes, with the fields that they had."""
    kind = type(value)
    if kind is tuple:
        return tuple(map(_as_earlier, value))
    if not kind.__module__.startswith("rules_engine."):
        return value
    then = getattr(sys.modules[kind.__module__.replace("rules_engine", _PACKAGE)], kind.__name__)
    if isinstance(value, Enum):
        return then(value.value)
    return then(*(_as_earlier(getattr(value, field)) for field in then.__match_args__))


@lru_cache(4096)
def _move(view: View) -> Move:
    return parse_move(_engine().choose_move(_as_earlier(view), "hard", 0).to_dict())


def choose(view: View, seed: int) -> Move:
    """It used no seed, and in an open game no totals, so the playings of a deal share many of its moves."""
    return _move(replace(view, totals=()) if view.rules.game.is_open else view)
