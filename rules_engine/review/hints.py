"""A hint: the strongest bot's next move, from the player's own view."""

from ..distance import distance, distances_after_discards
from ..fields import Json
from ..moves import Discard, Draw, Take
from ..views import View
from .chances import advised_move
from .findings import outlook
from .rehearsal import after


def hint(seen: View) -> Json:
    """The `move`, and for a draw, a take or a plain discard the `outlook` that goes with it."""
    move = advised_move(seen)
    found = None
    if isinstance(move, Draw):
        found = distance(seen)
    elif isinstance(move, Take):
        found = distance(after(seen, move))
    elif isinstance(move, Discard) and len(seen.rack) > 1:
        found = distances_after_discards(seen)[move.tile]
    return {"move": move.to_dict(), "outlook": None if found is None else outlook(found)}
