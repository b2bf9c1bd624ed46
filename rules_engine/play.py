"""Playing a move: whose turn it is, and the moves that begin and end a turn."""

from collections.abc import Callable
from typing import Any

from . import house_rules, laying
from .errors import IllegalMove, gettext_noop
from .events import Event
from .match import Phase, State, Step, end_hand, match_is_over
from .melds import playable_tiles
from .moves import SEATS, Add, Discard, Draw, FinishClosed, Lay, Move, PutBack, Show, Swap, Take
from .rack import Finish, Rack
from .scoring import Ending, Line, Reason
from .state import Debt, Hand, Turn, seat_before, with_item
from .tiles import Tile, in_words, without
from .uses import find_use

# Four seats that only ever took would never empty the stock.
MOST_DISCARDS = 400


def seat_to_move(state: State) -> int:
    if state.phase is Phase.OVER:
        raise match_is_over()
    if state.phase is Phase.BETWEEN:
        raise IllegalMove("not_playing", gettext_noop("No hand is being played. Wait for the deal."))
    return state.hand.turn.seat


def apply(state: State, move: Move) -> Step:
    """The state after a move, with its events. Raises `IllegalMove`, saying why, if the rules forbid it."""
    if move.seat != seat_to_move(state):
        raise IllegalMove("not_your_turn", gettext_noop("It is not your turn."))
    return _PLAYS[type(move)](state, move)


def _refuse_second_pick(hand: Hand) -> None:
    if hand.turn.drawn and not hand.discards:
        raise IllegalMove("already_drawn", gettext_noop("You start with an extra tile, so you do not draw."))
    if hand.turn.drawn:
        raise IllegalMove("already_drawn", gettext_noop("You have had your tile for this turn."))


def _draw(state: State, move: Draw) -> Step:
    hand = state.hand
    _refuse_second_pick(hand)
    tile = hand.stock[0]
    hand = hand._replace(
        racks=with_item(hand.racks, move.seat, (*hand.rack, tile)),
        stock=hand.stock[1:],
        turn=Turn(move.seat, drawn=True, picked=tile),
    )
    return Step(state.with_hand(hand), (Event("draw", {"seat": move.seat}, {move.seat: {"tile": tile}}),))


def _take(state: State, move: Take) -> Step:
    hand, seat = state.hand, move.seat
    _refuse_second_pick(hand)
    if hand.turn.has_put_back:
        raise IllegalMove("must_draw", gettext_noop("You put that tile back. Draw from the stock."))
    pile = hand.piles[seat_before(seat)]
    tile, debt = pile[-1], None
    rack = (*hand.rack, tile)
    if state.rules.game.must_use_taken:
        if find_use(laying.position_of(state)._replace(rack=rack), tile) is None:
            if hand.opened[seat]:
                template = gettext_noop(
                    "You cannot put %(tile)s on the table this turn. Draw from the stock."
                )
            else:
                template = gettext_noop("You cannot open and use %(tile)s this turn. Draw from the stock.")
            raise IllegalMove("no_use", template, tile=in_words(tile))
        debt = Debt(tile, hand.rack, hand.melds, hand.opened[seat])
    hand = hand._replace(
        racks=with_item(hand.racks, seat, rack),
        piles=with_item(hand.piles, seat_before(seat), pile[:-1]),
        taken=with_item(hand.taken, seat, (*hand.taken[seat], tile)),
        turn=Turn(seat, drawn=True, picked=tile, debt=debt),
    )
    return Step(state.with_hand(hand), (Event("take", {"seat": seat, "tile": tile}),))


def _put_back(state: State, move: PutBack) -> Step:
    hand, seat = state.hand, move.seat
    debt = hand.turn.debt
    if debt is None:
        raise IllegalMove("nothing_owed", gettext_noop("You have no taken tile that can be put back."))
    hand = hand._replace(
        racks=with_item(hand.racks, seat, debt.rack),
        piles=with_item(hand.piles, seat_before(seat), (*hand.piles[seat_before(seat)], debt.tile)),
        taken=with_item(hand.taken, seat, hand.taken[seat][:-1]),
        melds=debt.melds,
        opened=with_item(hand.opened, seat, debt.opening),
        turn=Turn(seat, has_put_back=True),
    )
    step = Step(state.with_hand(hand), (Event("put_back", {"seat": seat, "tile": debt.tile}),))
    line = house_rules.putting_back(state.rules)
    return laying.charged(step, [(seat, line)] if line else ())


def _show(state: State, move: Show) -> Step:
    hand, game = state.hand, state.rules.game
    if not game.allows_show(state.rules):
        raise IllegalMove("cannot_show", gettext_noop("The indicator is not shown at this table."))
    if hand.shown is not None:
        raise IllegalMove("cannot_show", gettext_noop("The indicator has already been shown in this hand."))
    if hand.discards >= len(SEATS):
        raise IllegalMove("cannot_show", gettext_noop("You can show the indicator only on your first turn."))
    if hand.indicator not in hand.rack:
        raise IllegalMove(
            "cannot_show",
            gettext_noop("To show the indicator you need %(tile)s."),
            tile=in_words(hand.indicator),
        )
    scores = game.score_show(state.rules, hand, state.bowl or 0)
    state = state.with_hand(hand._replace(shown=move.seat)).scored(scores)
    step = Step(state, (Event("show", {"seat": move.seat, "tile": hand.indicator}),))
    return end_hand(step, Ending.SHOW) if state.is_cut_short else step


def _throw(hand: Hand, tile: Tile) -> Hand:
    """Part with the tile that ends a turn."""
    laying.require_drawn(hand)
    if debt := hand.turn.debt:
        raise IllegalMove(
            "tile_owed",
            gettext_noop("You took %(tile)s. Put it on the table, or put it back."),
            tile=in_words(debt.tile),
        )
    return hand.with_rack(without(hand.rack, (tile,)))


def _discard(state: State, move: Discard) -> Step:
    seat, tile = move.seat, move.tile
    hand = _throw(state.hand, tile)
    hand = hand._replace(
        piles=with_item(hand.piles, seat, (*hand.piles[seat], tile)), discards=hand.discards + 1
    )
    step = Step(state.with_hand(hand), (Event("discard", {"seat": seat, "tile": tile}),))
    step = laying.charged(step, hand.turn.due)
    if not hand.rack:
        return end_hand(step, Ending.FINISH, _open_finish(hand, tile))
    penalty = state.rules.game.discard_penalty
    if penalty and (tile == hand.okey or tile in playable_tiles(hand.melds, hand.okey)):
        line = Line(Reason.OKEY_DISCARD if tile == hand.okey else Reason.PLAYABLE_DISCARD, penalty)
        step = laying.charged(step, [(seat, line)])
    step = Step(step.state.with_hand(hand._replace(turn=Turn((seat + 1) % len(SEATS)))), step.events)
    if not hand.stock:
        return end_hand(step, Ending.STOCK)
    return end_hand(step, Ending.DISCARDS) if hand.discards >= MOST_DISCARDS else step


def _open_finish(hand: Hand, tile: Tile) -> Finish:
    seat = hand.turn.seat
    opening = hand.opened[seat]
    return Finish(
        discard=tile,
        melds=tuple(meld for meld in hand.melds if meld.seat == seat),
        with_okey=tile == hand.okey,
        is_pairs=opening is not None and opening.is_pairs,
        in_one_go=hand.turn.has_opened and hand.opened.count(None) == len(SEATS) - 1,
    )


def _finish(state: State, move: FinishClosed) -> Step:
    hand = state.hand
    allowed = state.rules.game.closed_finish(state.rules)
    if allowed is None or hand.opened[move.seat]:
        raise IllegalMove(
            "cannot_finish", gettext_noop("To finish, put your tiles on the table and discard the last one.")
        )
    after = _throw(hand, move.tile)
    finish = Rack(hand.rack, hand.okey).finish_with(move.tile, *allowed)
    if finish is None:
        if allowed.pairs:
            template = gettext_noop(
                "Without %(tile)s your tiles are not all in runs and sets, nor seven pairs."
            )
        else:
            template = gettext_noop("Without %(tile)s your tiles are not all in runs and sets.")
        raise IllegalMove("not_complete", template, tile=in_words(move.tile))
    finish = finish._replace(melds=tuple(meld._replace(seat=move.seat) for meld in finish.melds))
    step = Step(state.with_hand(after), (Event("finish", {"seat": move.seat, "tile": move.tile}),))
    return end_hand(step, Ending.FINISH, finish)


_PLAYS: dict[type[Move], Callable[[State, Any], Step]] = {
    Draw: _draw,
    Take: _take,
    PutBack: _put_back,
    Show: _show,
    Discard: _discard,
    FinishClosed: _finish,
    Lay: laying.lay,
    Add: laying.add,
    Swap: laying.swap,
}
