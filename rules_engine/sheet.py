"""Scoring hands that were played at a real table, from what a scorekeeper writes down.

No tile is known, so each hand is set up with stand-ins that add up to the numbers given. The game's own
moves and scoring then do the rest, just as they do in a played hand.
"""

from collections.abc import Iterable
from typing import NamedTuple, Self

from . import house_rules
from .deal import Deal, dealt_size
from .errors import IllegalMove, gettext_noop
from .fields import Json, as_between, as_flag, as_list, as_object, require
from .game import OpenGame
from .match import Phase, State, Step, begin_hand, end_hand
from .moves import SEATS, Discard, Show
from .play import apply
from .rack import LARGEST_RACK, Finish
from .rules import Rules
from .scoring import Doubling, Ending, Line, Reason
from .state import Bar, Hand, Opening, Turn, with_item
from .tiles import HIGHEST, TILE_AT, Tiles, okey_for

OKEYS = 2
MOST_PENALTIES = 20
MOST_POINTS = LARGEST_RACK * HIGHEST
_INDICATOR = TILE_AT["K", 1]
_PALE_INDICATOR = TILE_AT["Y", 1]
_OKEY = okey_for(_INDICATOR)
_PLAIN = TILE_AT["R", 1]


class Tally(NamedTuple):
    """One seat's hand. `left` adds up its rack, without any okeys that the game counts apart."""

    left: int = 0
    okeys: int = 0
    bad_discards: int = 0
    short_openings: int = 0
    put_backs: int = 0
    okeys_lost: int = 0

    @property
    def rack(self) -> Tiles:
        whole, rest = divmod(self.left, HIGHEST)
        numbers = [HIGHEST] * whole + [rest] * bool(rest)
        return (*(TILE_AT["R", number] for number in numbers), *[_OKEY] * self.okeys)


PENALTIES = Tally._fields[2:]
LIMITS = Tally(MOST_POINTS, OKEYS, *[MOST_PENALTIES] * len(PENALTIES))


class Entry(NamedTuple):
    """A hand as it was written down. `openings` has seats with their openings, in the order made.

    `taken` has, for each seat, the number on the discard with which it opened, or 0.
    """

    finisher: int | None = None
    with_okey: bool = False
    seven_pairs: bool = False
    in_one_turn: bool = False
    shown: int | None = None
    openings: tuple[tuple[int, Opening], ...] = ()
    tallies: tuple[Tally, ...] = (Tally(),) * len(SEATS)
    taken: tuple[int, ...] = (0,) * len(SEATS)
    red_or_black: bool = False

    @property
    def opened(self) -> tuple[Opening | None, ...]:
        return tuple(map(dict(self.openings).get, SEATS))

    def to_dict(self) -> Json:
        return self._asdict() | {
            "openings": [[seat, *opening] for seat, opening in self.openings],
            "tallies": list(map(list, self.tallies)),
        }

    @classmethod
    def from_dict(cls, data: object) -> Self:
        """A sheet may be older than the house rules, and then has nothing of them."""
        fields = as_object(data, "hand")
        finisher, shown = (
            None if (seat := fields.get(key)) is None else as_between(seat, key, 0, SEATS[-1])
            for key in ("finisher", "shown")
        )
        with_okey, seven_pairs, in_one_turn = (
            as_flag(require(fields, key), key) for key in ("with_okey", "seven_pairs", "in_one_turn")
        )
        openings = tuple(map(_read_opening, as_list(require(fields, "openings"), "openings")))
        tallies = tuple(map(_read_tally, as_list(require(fields, "tallies"), "tallies", len(SEATS))))
        numbers = as_list(fields.get("taken", cls().taken), "taken", len(SEATS))
        taken = tuple(as_between(number, "taken", 0, HIGHEST) for number in numbers)
        red_or_black = as_flag(fields.get("red_or_black", False), "red_or_black")
        return cls(
            finisher, with_okey, seven_pairs, in_one_turn, shown, openings, tallies, taken, red_or_black
        )


def _read_opening(data: object) -> tuple[int, Opening]:
    seat, is_pairs, value = as_list(data, "openings", 3)
    opening = Opening(as_flag(is_pairs, "openings"), as_between(value, "openings", 1, MOST_POINTS))
    return as_between(seat, "openings", 0, SEATS[-1]), opening


def _read_tally(data: object) -> Tally:
    counts = zip(as_list(data, "tallies"), Tally._fields, LIMITS, strict=False)
    return Tally(*(as_between(count, key, 0, most) for count, key, most in counts))


def bar_after(rules: Rules, openings: Iterable[tuple[int, Opening]], for_seat: int = 0) -> Bar | None:
    """The bar that these leave for a seat. Raises `IllegalMove` at one that could not have been made."""
    game = rules.game
    opened: tuple[Opening | None, ...] = (None,) * len(SEATS)
    for seat, opening in openings:
        if (bar := game.bar(rules, opened, seat)) is None:
            raise IllegalMove("closed_game", gettext_noop("In this game nothing is laid on the table."))
        if opened[seat]:
            raise _impossible(gettext_noop("A player opens only once in a hand."))
        _check_opening(opening, bar, game.rack_size)
        opened = with_item(opened, seat, opening)
    return game.bar(rules, opened, for_seat)


def _check_opening(opening: Opening, bar: Bar, tiles: int) -> None:
    if opening.value > (most := tiles // 2 if opening.is_pairs else tiles * HIGHEST):
        raise _impossible(gettext_noop("No opening of this kind can be more than %(most)s."), most=most)
    if opening.is_pairs and opening.value < bar.pairs:
        template = gettext_noop("You need %(bar)s pairs to open, not %(pairs)s.")
        raise IllegalMove("too_few_pairs", template, pairs=opening.value, bar=bar.pairs)
    if not opening.is_pairs and opening.value < bar.points:
        template = gettext_noop("These add up to %(points)s. You need %(bar)s.")
        raise IllegalMove("short_opening", template, points=opening.value, bar=bar.points)


def _impossible(template: str, **params: object) -> IllegalMove:
    return IllegalMove("impossible_hand", template, **params)


def finish_questions(rules: Rules, entry: Entry) -> set[str]:
    """The flags of `Entry` that bear on the score, given who opened and who finished."""
    game = rules.game
    if entry.finisher is None:
        return set()
    asked = {"with_okey"}
    if not entry.opened[entry.finisher]:
        if (allowed := game.closed_finish(rules)) and allowed.pairs:
            asked.add("seven_pairs")
    elif isinstance(game, OpenGame) and len(entry.openings) == 1:
        lines = game.finisher_lines(Finish(_PLAIN, (), False, False, in_one_go=True))
        if any(Doubling.IN_ONE_GO in line.doubled for line in lines):
            asked.add("in_one_turn")
    return asked


def opening_questions(rules: Rules) -> set[str]:
    """Whether an opening's `value` bears on the score, and the tile `taken` for it."""
    matters = {
        "value": rules.get("rising") or rules.get("big_opening"),
        "taken": house_rules.feeding(rules, HIGHEST, False),
    }
    return {name for name in matters if matters[name]}


def asks_for_colour(rules: Rules) -> bool:
    return bool(house_rules.colour_doublings(rules, _INDICATOR))


def _penalties(rules: Rules) -> dict[str, Line]:
    """What each of `PENALTIES` costs once, where it costs anything."""
    game = rules.game
    lines = (
        Line(Reason.PLAYABLE_DISCARD, game.discard_penalty),
        Line(Reason.SHORT_OPENING, game.short_opening_penalty),
        house_rules.putting_back(rules),
        house_rules.okey_lost(rules),
    )
    return {name: line for name, line in zip(PENALTIES, lines, strict=True) if line and line.base}


def seat_questions(rules: Rules, entry: Entry, seat: int) -> set[str]:
    """What counts of a seat's `Tally`. The game is shown a rack with a plain tile and an okey on it."""
    game = rules.game
    reasons = set()
    if isinstance(game, OpenGame) and seat != entry.finisher:
        racks, turn = ((_PLAIN, _OKEY),) * len(SEATS), Turn(entry.finisher or 0)
        hand = Hand(0, _INDICATOR, _OKEY, racks, (), turn, opened=entry.opened)
        finish = None if entry.finisher is None else Finish(_PLAIN, (), False, False)
        reasons = {line.reason for line in game.rack_lines(hand, seat, finish)}
    counted = {"left": Reason.RACK, "okeys": Reason.OKEY_HELD}
    return {name for name, reason in counted.items() if reason in reasons} | _penalties(rules).keys()


def score_entry(state: State, entry: Entry) -> State:
    """The match after one more hand, which is its `result`. Raises `IllegalMove` if no hand could go so."""
    rules = state.rules
    bar_after(rules, entry.openings)
    if sum(tally.okeys for tally in entry.tallies) + entry.with_okey > OKEYS:
        raise _impossible(gettext_noop("The game has only two okeys, the one thrown to finish included."))
    indicator = _INDICATOR if entry.red_or_black else _PALE_INDICATOR
    dealt = tuple((indicator,) * dealt_size(rules, state.next_hand, seat) for seat in SEATS)
    state = begin_hand(state, Deal(indicator, dealt, ())).state
    if entry.shown is not None:
        showing = state.hand._replace(turn=Turn(entry.shown))
        state = apply(state.with_hand(showing), Show(entry.shown)).state
        if state.phase is not Phase.PLAYING:
            return state
    racks = tuple(tally.rack for tally in entry.tallies)
    hand = state.hand._replace(okey=_OKEY, racks=racks, opened=entry.opened)
    state = _with_penalties(state.with_hand(hand), entry)
    if entry.finisher is None:
        return end_hand(Step(state, ()), Ending.STOCK).state
    return _finished(state, entry, entry.finisher).state


def _with_penalties(state: State, entry: Entry) -> State:
    rules = state.rules
    for seat, opening in entry.openings:
        state = state.scored(house_rules.opening_scores(rules, seat, opening, entry.taken[seat] or None))
    for name, line in _penalties(rules).items():
        counts = (getattr(tally, name) for tally in entry.tallies)
        state = state.scored(
            [(seat, line._replace(base=count * line.base)) for seat, count in enumerate(counts) if count]
        )
    return state


def _finished(state: State, entry: Entry, seat: int) -> Step:
    tile = _OKEY if entry.with_okey else _PLAIN
    turn = Turn(seat, drawn=True, has_opened=entry.in_one_turn)
    state = state.with_hand(state.hand._replace(turn=turn).with_rack((tile,)))
    if entry.opened[seat]:
        return apply(state, Discard(seat, tile))
    allowed = state.rules.game.closed_finish(state.rules)
    if allowed is None:
        raise _impossible(gettext_noop("Whoever finishes must have opened. Enter that opening first."))
    if entry.seven_pairs and not allowed.pairs:
        raise _impossible(gettext_noop("Seven pairs do not finish at this table."))
    return end_hand(Step(state, ()), Ending.FINISH, Finish(tile, (), entry.with_okey, entry.seven_pairs))
