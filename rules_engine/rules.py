"""A preset, with the options of one table."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from .errors import gettext_noop
from .fields import Json, as_object, as_one_of, malformed, require
from .game import Game
from .games import PRESETS


@dataclass(frozen=True, slots=True)
class Rules:
    """`rules["wrap"]` gives an option's value. `changes` has only those that differ from the preset."""

    preset: str
    changes: tuple[tuple[str, int], ...] = ()

    @classmethod
    def from_dict(cls, data: object) -> Self:
        """Read rules as a record writes them. A key that no game knows is ignored."""
        fields = as_object(data, "rules")
        game = PRESETS[as_one_of(require(fields, "preset"), "preset", list(PRESETS))]
        for name in fields:
            if name not in game.options and any(name in other.options for other in PRESETS.values()):
                raise malformed(
                    gettext_noop("“%(option)s” is not an option of %(preset)s."),
                    option=name,
                    preset=game.name,
                )
        chosen = {
            name: option.read(fields[name], name) for name, option in game.options.items() if name in fields
        }
        return cls(
            game.name, tuple(item for item in chosen.items() if item[1] != game.options[item[0]].default)
        )

    @property
    def game(self) -> Game:
        return PRESETS[self.preset]

    @property
    def options(self) -> Mapping[str, int]:
        """Every option of the game, with its value at this table."""
        return {name: option.default for name, option in self.game.options.items()} | dict(self.changes)

    def __getitem__(self, option: str) -> int:
        for name, value in self.changes:
            if name == option:
                return value
        return self.game.options[option].default

    def get(self, option: str) -> int:
        """0 for an option that the game does not have."""
        return self[option] if option in self.game.options else 0

    def side_of(self, seat: int) -> tuple[int, ...]:
        return self.game.side_of(seat)

    def to_dict(self) -> Json:
        return {"preset": self.preset, **dict(self.changes)}
