"""Simulated people: Medium with human failings and habits, and the ways in which some of them cheat."""

from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import Self

from rules_engine import Move, State, View, apply, choose_move, view
from rules_engine.melds import tiles_in
from rules_engine.moves import SEATS, Add, Discard, Draw, FinishClosed, Lay, Swap, Take
from rules_engine.nearness import nearness
from rules_engine.solver import most_tiles
from rules_engine.tiles import Tile, face_of, without

# The share of turns on which an occasional feeder feeds, and of matches that an occasional dumper throws.
OCCASIONAL = 1 / 3


@dataclass(frozen=True, slots=True)
class Style:
    """Each number is a chance: for a turn, but `walks_out` for a match."""

    throws_any_loose_tile: float = 0
    throws_any_tile: float = 0
    misses_discard: float = 0
    overlooks_finish: float = 0
    puts_off_opening: float = 0
    times_out: float = 0
    walks_out: float = 0
    waits_for_okey: bool = False
    guards: bool = False

    @classmethod
    def drawn(cls, random: Random) -> Self:
        weakness = random.random()
        return cls(
            throws_any_loose_tile=0.5 * weakness,
            throws_any_tile=0.12 * weakness**2,
            misses_discard=0.3 * weakness,
            overlooks_finish=0.3 * weakness**2,
            puts_off_opening=random.choice((0, 0, 0.1, 0.4)),
            times_out=random.choice((0, 0.01, 0.05)),
            walks_out=random.choice((0, 0, 0, 0.03, 0.03, 0.2)),
            waits_for_okey=random.random() < 0.3,
            guards=weakness < 0.3,
        )


class Trick(StrEnum):
    FEED = "feeds"
    WRECK = "wrecks own rack"
    HOLD_BACK = "never finishes"
    LEAVE = "walks out"


def honest_move(state: State, style: Style, random: Random) -> Move:
    seat = state.hand.turn.seat
    seen = view(state, seat)
    move = choose_move(seen, "medium", random.getrandbits(32))
    if isinstance(move, Take) and random.random() < style.misses_discard:
        return Draw(seat)
    if isinstance(move, FinishClosed):
        if style.waits_for_okey and seen.okey in seen.rack and move.tile != seen.okey and seen.stock > 8:
            return Discard(seat, move.tile)
        if random.random() < style.overlooks_finish:
            return Discard(seat, _any_tile(seen, random))
    if isinstance(move, Lay | Add) and not seen.owed:
        lapse = style.overlooks_finish if seen.opened[seat] else style.puts_off_opening
        if random.random() < lapse:
            return Discard(seat, _spare_tile(seen, random))
    if isinstance(move, Discard):
        if random.random() < style.throws_any_tile:
            return Discard(seat, _any_tile(seen, random))
        if random.random() < style.throws_any_loose_tile or (style.guards and _looks_wanted(seen, move.tile)):
            return Discard(seat, _spare_tile(seen, random))
    return move


def crooked_move(state: State, move: Move, trick: Trick, is_blatant: bool, random: Random) -> Move:
    """What a cheat plays in place of the honest `move`."""
    seen = view(state, move.seat)
    if trick is Trick.FEED:
        return _feed(state, move, is_blatant, random) if isinstance(move, Discard) else move
    if trick is Trick.LEAVE or seen.owed or not seen.drawn:
        return move
    if isinstance(move, FinishClosed):
        return Discard(move.seat, move.tile if trick is Trick.HOLD_BACK else _any_tile(seen, random))
    if trick is Trick.HOLD_BACK:
        would_go_out = isinstance(move, Lay | Add) and len(apply(state, move).state.hand.rack) == 1
        return Discard(move.seat, _spare_tile(seen, random)) if would_go_out else move
    if isinstance(move, Discard | Lay | Add | Swap) and random.random() < 0.6:
        in_melds = [tile for tile in _in_melds(seen) if tile != seen.okey]
        return Discard(move.seat, random.choice(in_melds or seen.rack))
    return move


def _feed(state: State, move: Discard, is_blatant: bool, random: Random) -> Move:
    """The friend says which tiles they would pick up. That is Medium's taste, and not the detector's."""
    seen = view(state, move.seat)
    if not is_blatant and random.random() > OCCASIONAL:
        return move
    loose = without(seen.rack, _in_melds(seen))
    tiles = sorted({*(seen.rack if is_blatant else loose)} - {seen.okey, *seen.costly})
    random.shuffle(tiles)
    for tile in sorted(tiles, key=lambda tile: tile not in loose):
        after = apply(state, Discard(move.seat, tile)).state
        if after.turn is not None and isinstance(choose_move(view(after, after.turn), "medium", 0), Take):
            return Discard(move.seat, tile)
    return move


def _in_melds(seen: View) -> tuple[Tile, ...]:
    return tiles_in(most_tiles(seen.rack, seen.okey, wrap=seen.wraps))


def _any_tile(seen: View, random: Random) -> Tile:
    return random.choice([tile for tile in seen.rack if tile != seen.okey] or seen.rack)


def _spare_tile(seen: View, random: Random) -> Tile:
    loose = [tile for tile in without(seen.rack, _in_melds(seen)) if tile not in (seen.okey, *seen.costly)]
    return random.choice(loose) if loose else _any_tile(seen, random)


def _looks_wanted(seen: View, tile: Tile) -> bool:
    taken = seen.taken[((seen.seat or 0) + 1) % len(SEATS)]
    face = face_of(tile, seen.okey)
    return any(nearness(face, face_of(other, seen.okey), wrap=seen.wraps) for other in taken)
