"""What the lobby offers: the games, and the stakes with their fees and prizes."""

from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from economy import terms, wallets
from economy.escrow import Prize, prize
from economy.models import Tier
from rules_engine import PRESETS
from tables.models.seat import SEATS
from tables.seats import eligibility

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# In the lobby's order: a line about each game, and the tiles that stand for it.
CARDS: dict[str, tuple["StrOrPromise", str]] = {
    "101": (_("Open with 101 and play to 1,000"), "R11 R12 R13"),
    "101-teams": (_("101, two against two"), "R13 R13"),
    "101-rounds": (_("101 over a set number of hands"), "K10 B10 Y10"),
    "51": (_("A quick opening and a rising bar"), "R5 B5 K5"),
    "classic": (_("Be first to complete your rack"), "B7 B8 B9"),
    "classic-teams": (_("Classic, two against two"), "R2 R2"),
    "canak": (_("Finish with the okey, win the bowl"), "Y12 Y13 F"),
}


@dataclass(frozen=True, slots=True)
class GameCard:
    name: str
    title: str
    line: "StrOrPromise"
    tiles: list[str]
    teams: bool


@dataclass(frozen=True, slots=True)
class StakeCard:
    tier: Tier
    alone: Prize
    in_a_team: Prize
    least_people: int
    shut: str


def game_cards() -> list[GameCard]:
    cards = []
    for name in dict.fromkeys([*CARDS, *PRESETS]):
        line, tiles = CARDS.get(name, ("", ""))
        game = PRESETS[name]
        cards.append(GameCard(name, gettext(game.title), line, tiles.split(), game.teams))
    return cards


def stake_cards(user: User | None, fee_percent: int, now: datetime) -> list[StakeCard]:
    if user is None or user.is_guest:
        return []
    balance = wallets.balance(user.pk)
    people_only = eligibility.must_play_people(user, now)
    return [
        StakeCard(
            tier,
            prize(SEATS * tier.stake, 1, fee_percent),
            prize(SEATS * tier.stake, 2, fee_percent),
            SEATS if people_only else tier.min_members,
            eligibility.why_not(user, tier, now)
            or ("" if balance >= tier.stake else gettext("Not enough chips.")),
        )
        for tier in terms.open_tiers()
    ]
