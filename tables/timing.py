"""Every span of time that a table observes."""

from dataclasses import dataclass, fields
from datetime import timedelta
from functools import lru_cache

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured


@dataclass(frozen=True, slots=True)
class Timing:
    turn: timedelta = timedelta(seconds=25)
    # Closed games: a player who moved a tile within `arranging` gets an `extension`, out of `extensions`.
    arranging: timedelta = timedelta(seconds=3)
    extension: timedelta = timedelta(seconds=15)
    extensions: timedelta = timedelta(seconds=60)
    # Open games: runs once the turn's time is gone.
    reserve: timedelta = timedelta(seconds=30)
    hold: timedelta = timedelta(seconds=45)
    deserted: timedelta = timedelta(minutes=5)
    empty_room: timedelta = timedelta(hours=5)
    fill: timedelta = timedelta(seconds=10)
    # How long the first deal waits for a salt.
    salt: timedelta = timedelta(seconds=3)
    # How long a tournament's table waits for its players to arrive.
    gather: timedelta = timedelta(seconds=30)
    between_hands: timedelta = timedelta(seconds=12)
    # Running tables: how long a place is kept after a hand, and one for an invited partner.
    regroup: timedelta = timedelta(seconds=20)
    partner: timedelta = timedelta(minutes=2)
    # The longest that anybody is kept waiting for company without having chosen to be.
    patience: timedelta = timedelta(seconds=60)
    # A bot's mean time over one move, and how long its task may stay silent before it is sent again.
    bot_pace: timedelta = timedelta(seconds=1.2)
    bot_retry: timedelta = timedelta(seconds=5)
    # Web processes beat every `pulse`, and are dead after `outage`. So is the sweep.
    pulse: timedelta = timedelta(seconds=1)
    outage: timedelta = timedelta(seconds=6)
    heartbeat: timedelta = timedelta(seconds=5)


def timing() -> Timing:
    return _parse(settings.TABLE_TIMING)


@lru_cache(maxsize=8)
def _parse(text: str) -> Timing:
    """Read overrides written as `turn=40,fill=5`, in seconds."""
    names = [field.name for field in fields(Timing)]
    spans = {}
    for item in filter(str.strip, text.split(",")):
        name, _, seconds = (part.strip() for part in item.partition("="))
        if name not in names:
            raise ImproperlyConfigured(f"ISTAKA_TIMING: {name!r} is none of {', '.join(names)}.")
        try:
            spans[name] = timedelta(seconds=float(seconds))
        except (ValueError, OverflowError):
            raise ImproperlyConfigured(f"ISTAKA_TIMING: {name} needs seconds, not {seconds!r}.") from None
        if spans[name] < timedelta():
            raise ImproperlyConfigured(f"ISTAKA_TIMING: {name} cannot be negative.")
    return Timing(**spans)
