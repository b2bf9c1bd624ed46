"""What happened in a step, and who may know it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .fields import Json


@dataclass(frozen=True, slots=True)
class Event:
    """`public` is for everybody. `private` has, by seat, what only that seat may see."""

    name: str
    public: Json = field(default_factory=dict)
    private: Mapping[int, Json] = field(default_factory=dict)

    def to_dict(self, viewer: int | None) -> Json:
        own = {} if viewer is None else self.private.get(viewer, {})
        return {"event": self.name, **self.public, **own}
