"""How many people are at each game and stake. It changes often, so it is a small part of its own."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from functools import cache, lru_cache, partial

from django.template.loader import render_to_string
from django.utils.translation import get_language

from accounts.parts import Part, Reader, Sight
from tables.lobby.hall import floor
from tables.lobby.hall.floor import Floor
from tables.lobby.menu import HAND, MATCH


@lru_cache(maxsize=1)
def sight(present: Floor) -> Sight:
    """Each pool is `game:tier:length:people:people whom a newcomer can meet`, as static/lobby reads it."""
    there: Counter[str] = Counter()
    to_meet: Counter[str] = Counter()
    for spot in present.spot_of.values():
        if not spot.policy.has_host:
            pool = f"{spot.terms.preset}:{spot.terms.tier}:{HAND if spot.policy.is_running else MATCH}"
            there[pool] += 1
            to_meet[pool] += spot.policy.is_running or spot.has_a_seat
    pools = " ".join(f"{pool}:{people}:{to_meet[pool]}" for pool, people in sorted(there.items()))
    # Whoever has just sat down may not have been noted as online yet.
    online = max(present.online, len(present.spot_of))
    draw = cache(partial(_draw, pools, online))
    return Sight((pools, online), lambda: draw(get_language()))


def _draw(pools: str, online: int, language: str) -> str:
    return render_to_string("tables/lobby/crowd.html", {"pools": pools, "online": online})


def _look(readers: Sequence[Reader], now: datetime) -> list[Sight]:
    return [sight(floor.current())] * len(readers)


PART = Part(_look, floor.EVERY_SECONDS)
