"""The moves that put tiles on the table: lay, add and swap."""

from . import house_rules
from .errors import IllegalMove, gettext_noop, quote
from .events import Event
from .match import State, Step
from .melds import Kind, add_tile
from .moves import Add, Lay, Swap
from .position import Position, opening_of
from .scoring import Line, Reason, Scores
from .state import Hand, with_item
from .tiles import Tiles, number_of, without


def position_of(state: State, seat: int | None = None) -> Position:
    """That of the seat to move, unless another is named."""
    hand, rules = state.hand, state.rules
    seat = hand.turn.seat if seat is None else seat
    bar = rules.game.bar(rules, hand.opened, seat)
    if bar is None:
        raise IllegalMove("closed_game", gettext_noop("In this game nothing is laid on the table."))
    return Position(
        seat,
        hand.racks[seat],
        hand.okey,
        hand.melds,
        hand.opened,
        bar,
        house_rules.twin(rules, hand.indicator),
        house_rules.add_limit(rules),
        hand.turn.added if seat == hand.turn.seat else (),
    )


def require_drawn(hand: Hand) -> None:
    if not hand.turn.drawn:
        raise IllegalMove("not_drawn", gettext_noop("Draw or take a tile first."))


def charged(step: Step, scores: Scores) -> Step:
    """Score lines in the middle of a hand, and tell of each."""
    events = (
        Event(
            "penalty" if line.points > 0 else "bonus",
            {"seat": seat, "reason": line.reason.value, "points": line.points},
        )
        for seat, line in scores
    )
    return Step(step.state.scored(scores), (*step.events, *events)) if scores else step


def _keep_a_tile(hand: Hand, tiles: Tiles) -> None:
    if not without(hand.rack, tiles):
        raise IllegalMove("keep_a_tile", gettext_noop("You must keep one tile to discard."))


def _put_down(state: State, tiles: Tiles, after: Position, due: Scores = ()) -> State:
    """Move on to a position. Tiles have no identity, so either twin pays for a taken tile."""
    hand = state.hand
    turn = hand.turn._replace(
        has_opened=hand.turn.has_opened or after.opened != hand.opened,
        added=after.added,
        due=(*hand.turn.due, *due),
    )
    if turn.picked in tiles:
        turn = turn._replace(picked=None, debt=None)
    hand = hand._replace(melds=after.melds, opened=after.opened, turn=turn)
    return state.with_hand(hand.with_rack(after.rack))


def lay(state: State, move: Lay) -> Step:
    position, hand = position_of(state), state.hand
    require_drawn(hand)
    tiles = tuple(tile for group in move.melds for tile in group.tiles)
    _keep_a_tile(hand, tiles)
    after = position.after(move)
    melds = after.melds[len(hand.melds) :]
    pairs = sum(meld.kind is Kind.PAIR for meld in melds)
    due: Scores = ()
    if position.opening is None:
        opening = opening_of(melds)
        if 0 < pairs < len(melds):
            raise IllegalMove(
                "mixed_opening", gettext_noop("Open with runs and sets, or with pairs, but not both.")
            )
        if pairs and pairs < position.bar.pairs:
            raise IllegalMove(
                "too_few_pairs",
                gettext_noop("You need %(bar)s pairs to open, not %(pairs)s."),
                pairs=pairs,
                bar=position.bar.pairs,
            )
        if not pairs and opening.value < position.bar.points:
            return _fall_short(state, opening.value, position.bar.points)
        # Nothing goes on the table before an opening, so a tile taken in this turn is still owed.
        taken = number_of(debt.tile, hand.okey) if (debt := hand.turn.debt) else None
        due = house_rules.opening_scores(state.rules, move.seat, opening, taken)
    elif pairs and not position.may_lay_pairs:
        raise IllegalMove(
            "pairs_not_open", gettext_noop("You can lay pairs once somebody has opened with pairs.")
        )
    elif pairs < len(melds) and not position.may_lay_melds:
        raise IllegalMove(
            "pairs_only", gettext_noop("You opened with pairs, so you cannot lay a run or a set.")
        )
    numbers = list(range(len(hand.melds), len(hand.melds) + len(melds)))
    event = Event("lay", {"seat": move.seat, "melds": numbers, "opening": position.opening is None})
    return Step(_put_down(state, tiles, after, due), (event,))


def _fall_short(state: State, points: int, bar: int) -> Step:
    line = Line(Reason.SHORT_OPENING, state.rules.game.short_opening_penalty)
    if not line.points:
        raise IllegalMove(
            "short_opening",
            gettext_noop("These add up to %(points)s. You need %(bar)s."),
            points=points,
            bar=bar,
        )
    seat = state.hand.turn.seat
    state, events = charged(Step(state, ()), [(seat, line)])
    # Nothing limits short openings, so they share one line, lest the state grow with them.
    others = tuple(each for each in state.lines[seat] if each.reason is not line.reason)
    merged = Line(line.reason, sum(each.base for each in state.lines[seat] if each.reason is line.reason))
    return Step(state._replace(lines=with_item(state.lines, seat, (*others, merged))), events)


def _facing(state: State, number: int) -> Position:
    """The position, if the seat may add to the meld of this number or swap with it."""
    position = position_of(state)
    require_drawn(state.hand)
    if position.opening is None:
        raise IllegalMove("not_opened", gettext_noop("Open first. Then you can add tiles and swap okeys."))
    if not 0 <= number < len(position.melds):
        raise IllegalMove("no_such_meld", gettext_noop("The table has no meld %(meld)s."), meld=quote(number))
    return position


def add(state: State, move: Add) -> Step:
    position = _facing(state, move.meld)
    _keep_a_tile(state.hand, (move.tile,))
    _, end = add_tile(position.melds[move.meld], move.tile, move.end, position.okey)
    if not position.room(move.meld, end):
        raise IllegalMove(
            "add_limit",
            gettext_noop("At this table, one end of a run takes at most %(most)s tiles in a turn."),
            most=position.add_limit,
        )
    event = Event("add", {"seat": move.seat, "meld": move.meld, "tile": move.tile, "end": end and end.value})
    return Step(_put_down(state, (move.tile,), position.after(move)), (event,))


def swap(state: State, move: Swap) -> Step:
    position = _facing(state, move.meld)
    after = position.after(move)
    okeys = after.rack.count(position.okey) - position.rack.count(position.okey)
    due = house_rules.swap_scores(state.rules, move.seat, position.losers(move))
    event = Event("swap", {"seat": move.seat, "meld": move.meld, "tiles": list(move.tiles), "okeys": okeys})
    return Step(_put_down(state, move.tiles, after, due), (event,))
