"""The kinds of table. Each is one policy, and the rest of the site asks it instead of telling kinds apart."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True, slots=True, kw_only=True)
class Policy:
    # What `Table.kind` stores.
    name: str
    label: "StrOrPromise"
    # Play again: the dotted path of a function like those in `tables.lobby.rematch`.
    follows: str

    # Turns have a clock, a bot takes over from an absent player, and a player sits at one such at a time.
    is_timed: bool = True
    # Hint and Take back.
    has_coach: bool = False

    # The lobby lists it, and Play now seats people at it, each by lot.
    is_matched: bool = False
    # Bots fill the empty seats after a countdown, so no seat waits for an absent player before the deal.
    has_countdown: bool = False
    # It is one hand of a company's many, and the matchmaker in `tables.running` seats and deals it.
    is_running: bool = False
    # It has a code, stays open while empty, and a host arranges its seats and starts it.
    has_host: bool = False
    # A room that the lobby lists. Anybody may sit there, without its code.
    is_listed: bool = False
    # An event names its players. Nobody can stand up, it deals whoever has come, and its end is always told.
    is_arranged: bool = False
    # Bots pass for people, unless the site labels them.
    hides_bots: bool = False

    # Other people may sit here, so there is talk, and conduct for staff to judge.
    has_company: bool = True
    # Its players chose each other: guests may type, and voice may go without a relay.
    is_among_friends: bool = False
    # Anybody may see its result and replay. Otherwise only its players may, until one of them shares it.
    # Here and for spectators, anybody means only the members where the table belongs to a closed club.
    is_open_to_all: bool = False
    has_spectators: bool = False

    # It counts for SP, XP, rating and leagues, is shown on profiles, and walking out of it has a price.
    is_rated: bool = False
    # There is something to cheat for, so the fair-play job goes through it.
    is_studied: bool = False
    # So many of these weigh as much as one match: in stake, SP, rating, statistics and leagues.
    to_a_match: int = 1

    def share_of(self, stake: int) -> int:
        """What a seat costs here at a tier with this stake."""
        return -(-stake // self.to_a_match)

    def for_browser(self) -> dict[str, bool]:
        answers = ("is_timed", "has_coach", "has_countdown", "has_host", "is_arranged", "is_rated")
        return {answer: getattr(self, answer) for answer in (*answers, "is_running")}


PUBLIC = Policy(
    name="public",
    label=_("Public table"),
    follows="tables.lobby.rematch.play_now",
    is_matched=True,
    has_countdown=True,
    hides_bots=True,
    is_open_to_all=True,
    is_rated=True,
    is_studied=True,
)
RUNNING = Policy(
    name="running",
    label=_("Running table"),
    follows="tables.running.arriving.go_on",
    has_countdown=True,
    is_running=True,
    hides_bots=True,
    is_open_to_all=True,
    has_spectators=True,
    is_rated=True,
    is_studied=True,
    to_a_match=5,
)
COMPUTER = Policy(
    name="computer",
    label=_("Against the computer"),
    follows="tables.lobby.rematch.play_computer",
    is_timed=False,
    has_coach=True,
    has_company=False,
)
PRIVATE = Policy(
    name="private",
    label=_("Private room"),
    follows="tables.lobby.rematch.stay_in_room",
    has_host=True,
    is_among_friends=True,
)
OPEN_ROOM = Policy(
    name="open_room",
    label=_("Open room"),
    follows="tables.lobby.rematch.stay_in_room",
    has_host=True,
    is_listed=True,
    is_open_to_all=True,
    has_spectators=True,
)
CLUB_ROOM = Policy(
    name="club_room",
    label=_("Club room"),
    follows="tables.lobby.rematch.stay_in_room",
    has_host=True,
    is_open_to_all=True,
    has_spectators=True,
)
TOURNAMENT = Policy(
    name="tournament",
    label=_("Tournament"),
    follows="tables.lobby.rematch.back_to_event",
    is_arranged=True,
    is_open_to_all=True,
    has_spectators=True,
    is_studied=True,
)

POLICIES = {
    policy.name: policy for policy in (PUBLIC, RUNNING, COMPUTER, PRIVATE, OPEN_ROOM, CLUB_ROOM, TOURNAMENT)
}


def where(answer: Callable[[Policy], bool]) -> list[str]:
    """The kinds whose policy says yes, for a query's `kind__in`."""
    return [name for name, policy in POLICIES.items() if answer(policy)]


def choices() -> "list[tuple[str, StrOrPromise]]":
    """A function, so that a new kind needs no migration."""
    return [(name, policy.label) for name, policy in POLICIES.items()]
