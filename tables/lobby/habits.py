"""What a player chose last, so that the lobby opens on it."""

from typing import NamedTuple

from django.http import HttpRequest

from rules_engine import PRESETS
from tables.choosing.forms import FIRST_GAME
from tables.lobby.menu import HAND, MATCH, StakeCard
from tables.models import Table
from tables.store.selectors import own_tables

GAME, TIER, LENGTH = "last_game", "last_tier", "last_length"


class Habit(NamedTuple):
    preset: str = FIRST_GAME
    tier: str = ""
    # For the games that offer both.
    wished_length: str = HAND

    @property
    def length(self) -> str:
        return self.wished_length if PRESETS[self.preset].runs else MATCH

    def within(self, stakes: list[StakeCard]) -> "Habit":
        """A stake that is shut by now gives way to the free tables."""
        offers = (offer for card in stakes if card.slug == self.tier for offer in card.offers)
        is_open = any(offer.length == self.length and not offer.shut for offer in offers)
        return self if is_open else self._replace(tier="")


def remember(request: HttpRequest, table: Table) -> None:
    request.session[GAME] = table.preset
    if table.policy.is_rated:
        request.session[TIER] = table.tier
        if table.game.runs:
            request.session[LENGTH] = HAND if table.policy.is_running else MATCH


def recall(request: HttpRequest) -> Habit:
    """In a browser where the player has not sat yet, it is the game and stake of their last seat."""
    session, user_id = request.session, request.user.pk
    if GAME in session:
        habit = Habit(session[GAME], session.get(TIER, ""), session.get(LENGTH, HAND))
    else:
        tables = own_tables(user_id) if user_id else []
        habit = Habit(tables[0].preset, tables[0].tier) if tables else Habit()
    return habit if habit.preset in PRESETS else Habit()
