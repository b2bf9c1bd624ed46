"""What the solver says of a turn, with every rack open."""

from rules_engine import IllegalMove, Rack, State, apply, choose_move, view
from rules_engine.laying import position_of
from rules_engine.melds import playable_tiles, tiles_in
from rules_engine.moves import SEATS, Take
from rules_engine.rack import Finish
from rules_engine.solver import most_pairs, most_tiles
from rules_engine.tiles import Tile, Tiles, without
from rules_engine.uses import find_use

# With this many pairs, a rack may well be going for pairs.
PAIRS_CHASED = 4


def melded(state: State, rack: Tiles) -> Tiles:
    """The most tiles of a rack that lie in runs and sets."""
    closed = state.rules.game.closed_finish(state.rules)
    return tiles_in(most_tiles(rack, state.hand.okey, wrap=closed is not None and closed.wrap))


def like_tiles(state: State, tile: Tile, in_melds: Tiles) -> set[Tile]:
    """The mover's tiles that are as easy to part with as this one, going by what the mover can see."""
    hand = state.hand
    loose = without(hand.rack, in_melds)
    playable = playable_tiles(hand.melds, hand.okey)

    def sort(each: Tile) -> tuple[bool, ...]:
        return each == hand.okey, each in loose, each in playable

    return {each for each in hand.rack if sort(each) == sort(tile)}


def needed_by_next_seat(state: State, tiles: set[Tile]) -> set[Tile]:
    """Those that it could put on the table at once, or that would enlarge the melds on its rack."""
    hand, game = state.hand, state.rules.game
    seat = (hand.turn.seat + 1) % len(SEATS)
    rack = hand.racks[seat]
    needed = set()
    if game.is_open:
        position = position_of(state, seat)
        needed = {tile for tile in tiles if find_use(position._replace(rack=(*rack, tile)), tile)}
        if game.must_use_taken or hand.opened[seat]:
            return needed
    in_melds, pairs = len(melded(state, rack)), len(most_pairs(rack, hand.okey))
    if pairs > PAIRS_CHASED and 2 * pairs > in_melds:
        return needed | {tile for tile in tiles if len(most_pairs((*rack, tile), hand.okey)) > pairs}
    return needed | {tile for tile in tiles - needed if len(melded(state, (*rack, tile))) > in_melds}


def harms_own_rack(state: State, tile: Tile, in_melds: Tiles) -> bool:
    """Whether a discard costs a penalty or breaks a meld, though a harmless tile was there to throw."""
    hand = state.hand
    costly = {hand.okey}
    if state.rules.game.discard_penalty:
        costly.update(playable_tiles(hand.melds, hand.okey))
    loose = set(without(hand.rack, in_melds))
    if not loose - costly:
        return False
    if tile in costly:
        return True
    if tile in loose or (
        hand.rack.count(tile) == 1 and len(most_pairs(hand.rack, hand.okey)) >= PAIRS_CHASED
    ):
        return False
    # Trimming a long meld by one tile is often good play.
    return len(melded(state, without(hand.rack, (tile,)))) < len(in_melds) - 1


def plain_turn(state: State) -> tuple[Finish | None, bool]:
    """The finish that the mover has, once it has its tile, and whether it can be open after this turn.

    A closed finish is exact. One on the table is found by laying as Medium does, so every finish named is
    real, and one that takes deep planning is held against nobody.
    """
    hand, seat = state.hand, state.hand.turn.seat
    if not state.rules.game.is_open:
        return view(state, seat).best_finish, False
    while state.turn == seat and (seen := view(state, seat)).drawn:
        state = apply(state, choose_move(seen, "medium", hand.discards)).state
    finish = state.result.finish if state.result else None
    return finish, state.hand.opened[seat] is not None


def finish_by_taking(state: State) -> Finish | None:
    """The finish that the discard on offer would give the mover."""
    try:
        taken = apply(state, Take(state.hand.turn.seat)).state
    except IllegalMove:
        return None
    return plain_turn(taken)[0]


def waits_for_okey_finish(state: State, seat: int) -> bool:
    """Whether a seat that has just passed up a finish has kept what it takes to finish with the okey."""
    hand = state.hand
    rack = hand.racks[seat]
    if hand.okey not in rack:
        return False
    closed = state.rules.game.closed_finish(state.rules)
    if closed is None or hand.opened[seat]:
        return True
    return Rack((*rack, hand.okey), hand.okey).finish_with(hand.okey, *closed) is not None
