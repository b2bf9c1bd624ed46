"""What has been fitted, from the files in `fitted/`. docs/develop/bots.md says how they are written."""

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from ...game import Game
from .network import Network

FOLDER = files(__package__) / "fitted"
# The lead's network counts hundreds of points.
POINTS = 100

# For each rate of `reading` and `horizon`, the weight of each sign.
SIGNS: dict[str, dict[str, float]] = json.loads((FOLDER / "signs.json").read_bytes())


class Fitted(NamedTuple):
    """The networks of one open game, and the share of its hands that came to each of `OUTCOMES`."""

    preset: str
    lead: Network
    outcomes: Network
    shares: list[float]


def _likeness(game: Game) -> str:
    """The family that is played most as this game is."""
    return "okey" if not game.is_open else "101" if game.must_use_taken else "51"


def family_for(game: Game) -> str:
    """The family whose signs are read."""
    return game.family if f"{game.family} holds" in SIGNS else _likeness(game)


@cache
def fitted_for(game: Game) -> Fitted:
    """A game with no weights of its own borrows its family's, or else those of the likest family."""
    nearest = (game.name, game.family, _likeness(game))
    preset = next(name for name in nearest if (FOLDER / f"{name}.json").is_file())
    stored = json.loads((FOLDER / f"{preset}.json").read_bytes())
    return Fitted(preset, Network.of(stored["lead"]), Network.of(stored["outcomes"]), stored["shares"])
