"""What the lobby offers: the games with their usual lengths, and the stakes with their fees and prizes."""

from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from economy import terms, wallets
from economy.escrow import Prize, prize
from economy.models import Tier
from rules_engine import PRESETS, Game
from tables import kinds
from tables.models import Table
from tables.models.seat import SEATS
from tables.seats import eligibility
from tables.timing import Timing

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# What Play is for: a running table's hand, or a whole match.
HAND, MATCH = "hand", "match"
LENGTHS = {HAND: kinds.RUNNING, MATCH: kinds.PUBLIC}
SECONDS_A_TURN = 6


@dataclass(frozen=True, slots=True)
class GameCard:
    name: str
    # Its tile on the lobby's rack.
    mark: str
    colour: str = "black"
    caption: "StrOrPromise" = ""
    line: "StrOrPromise" = ""
    # What stands for it among the guides.
    meld: str = ""
    # A match's mean hands and a hand's mean turns, as `istaka simulate` counts them for four Medium bots.
    hands: float = 0
    turns: float = 0

    @property
    def game(self) -> Game:
        return PRESETS[self.name]

    @property
    def title(self) -> str:
        return gettext(self.game.title)

    @property
    def tiles(self) -> list[str]:
        return self.meld.split()

    @property
    def hand_minutes(self) -> int:
        return round(self.turns * SECONDS_A_TURN / 60)

    @property
    def match_minutes(self) -> int:
        """To the nearest five."""
        hand = self.turns * SECONDS_A_TURN + Timing().between_hands.total_seconds()
        return 5 * round(self.hands * hand / 300)


_SOLO = pgettext_lazy("on a game's tile", "solo")
_TEAMS = pgettext_lazy("on a game's tile", "teams")
_ROUNDS = pgettext_lazy("on a game's tile", "rounds")
_CLASSIC = pgettext_lazy("on a game's tile", "classic")
_QUICK = pgettext_lazy("on a game's tile", "quick")
CARDS = (
    GameCard("101", "101", "red", _SOLO, _("Open with 101 and play to 1,000"), "R11 R12 R13", 11.6, 20.2),
    GameCard("101-teams", "101", "blue", _TEAMS, _("101, two against two"), "R13 R13", 5, 20.2),
    GameCard(
        "101-rounds", "101", "black", _ROUNDS, _("101 over a set number of hands"), "K10 B10 Y10", 5, 20.2
    ),
    GameCard("classic", "Okey", "red", _CLASSIC, _("Be first to complete your rack"), "B7 B8 B9", 9.1, 29.4),
    GameCard("classic-teams", "Okey", "blue", _TEAMS, _("Classic, two against two"), "R2 R2", 13.4, 29.7),
    GameCard(
        "canak", "Okey", "black", "çanak", _("Finish with the okey, win the bowl"), "Y12 Y13 F", 6.4, 28.7
    ),
    GameCard("51", "51", "green", _QUICK, _("A quick opening and a rising bar"), "R5 B5 K5", 5, 28.1),
)


class Offer(NamedTuple):
    """A tier's terms at one length. `shut` says why this member cannot have it."""

    length: str
    stake: int
    alone: Prize
    in_a_team: Prize
    shut: str


class StakeCard(NamedTuple):
    slug: str
    title: str
    stake: int
    least_people: int
    offers: tuple[Offer, ...]


def game_cards() -> list[GameCard]:
    """A game that has no card of its own comes last, with a plain one."""
    described = {card.name for card in CARDS}
    return [*CARDS, *(GameCard(name, name[:4]) for name in PRESETS if name not in described)]


def prize_at(table: Table, fee_percent: int) -> Prize:
    return prize(SEATS * table.stake, 2 if table.game.teams else 1, fee_percent)


def stake_cards(user: User | None, fee_percent: int, now: datetime) -> list[StakeCard]:
    if user is None or user.is_guest:
        return []
    balance = wallets.balance(user.pk)
    people_only = eligibility.must_play_people(user, now)

    def offer(tier: Tier, length: str, shut: str) -> Offer:
        stake = LENGTHS[length].share_of(tier.stake)
        shut = shut or ("" if balance >= stake else gettext("Not enough chips."))
        return Offer(
            length, stake, prize(SEATS * stake, 1, fee_percent), prize(SEATS * stake, 2, fee_percent), shut
        )

    def card(tier: Tier) -> StakeCard:
        shut = eligibility.why_not(user, tier, now)
        offers = tuple(offer(tier, length, shut) for length in LENGTHS)
        return StakeCard(
            tier.slug, str(tier.title), tier.stake, SEATS if people_only else tier.min_members, offers
        )

    return [card(tier) for tier in terms.open_tiers()]
