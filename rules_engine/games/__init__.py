"""The presets. Each module here holds one, as `GAME`, and being here is all that registers it."""

from collections.abc import Mapping
from importlib import import_module
from pkgutil import iter_modules
from types import MappingProxyType

from ..game import Game

_GAMES: list[Game] = [import_module(f"{__name__}.{module.name}").GAME for module in iter_modules(__path__)]

PRESETS: Mapping[str, Game] = MappingProxyType(
    {game.name: game for game in sorted(_GAMES, key=lambda game: game.position)}
)
