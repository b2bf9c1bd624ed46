"""The course of a match: its start, each deal, and the end of each hand."""

from .deal import Deal, dealt_size, starter_of
from .errors import IllegalMove, gettext_noop
from .events import Event
from .moves import SEATS
from .rack import Finish
from .rules import Rules
from .scoring import Ending, Result
from .state import NO_LINES, Hand, Phase, State, Step, Turn
from .tiles import okey_for


def new_match(rules: Rules) -> State:
    game = rules.game
    totals = (game.starting_total(rules),) * len(SEATS)
    return _await_deal(State(rules, Phase.BETWEEN, totals, 0 if game.has_bowl else None))


def _await_deal(state: State) -> State:
    """Look ahead to the ante, so that a match is between hands only if another will be dealt."""
    game = state.rules.game
    paid = game.before_deal(state)
    return paid._replace(phase=Phase.OVER, lines=NO_LINES) if game.stops_at_once(paid) else state


def match_is_over() -> IllegalMove:
    return IllegalMove("not_playing", gettext_noop("The match is over."))


def begin_hand(state: State, deal: Deal) -> Step:
    if state.phase is Phase.OVER:
        raise match_is_over()
    if state.phase is Phase.PLAYING:
        raise IllegalMove("still_playing", gettext_noop("The hand in play has not ended."))
    number = state.next_hand
    for seat, rack in enumerate(deal.racks):
        if len(rack) != (size := dealt_size(state.rules, number, seat)):
            raise IllegalMove(
                "wrong_deal",
                gettext_noop("Seat %(seat)s must be dealt %(size)s tiles, not %(count)s."),
                seat=seat,
                size=size,
                count=len(rack),
            )
    turn = Turn(starter_of(number), drawn=True)
    hand = Hand(number, deal.indicator, okey_for(deal.indicator), deal.racks, deal.stock, turn)
    state = state.rules.game.before_deal(state)._replace(phase=Phase.PLAYING, latest=hand, result=None)
    racks = {seat: {"rack": list(rack)} for seat, rack in enumerate(deal.racks)}
    return Step(state, (Event("deal", {"hand": number}, racks),))


def end_hand(step: Step, ending: Ending, finish: Finish | None = None) -> Step:
    """Score the hand that `step` has brought to its end, and see whether the match goes on."""
    rules, hand = step.state.rules, step.state.hand
    game = rules.game
    finisher = hand.turn.seat if finish else None
    state = game.score_hand(step.state, finish)
    racks = tuple(None if seat == finisher else game.counted_tiles(hand, seat, finish) for seat in SEATS)
    result = Result(
        hand.number, hand.indicator, ending, finisher, finish, racks, state.lines, state.totals, state.bowl
    )
    state = state._replace(phase=Phase.BETWEEN, lines=NO_LINES, result=result)
    if game.is_decided(state) or state.next_hand >= rules["hands"]:
        state = state._replace(phase=Phase.OVER)
    else:
        state = _await_deal(state)
    closing = (Event("match_over"),) if state.phase is Phase.OVER else ()
    return Step(state, (*step.events, Event("hand_over"), *closing))


def end_with_this_hand(state: State) -> State:
    """Lower `hands` to the hand in play, as a time cap does. Between hands, the match is over at once."""
    if state.phase is Phase.OVER:
        return state
    rules = Rules.from_dict({**state.rules.to_dict(), "hands": state.hand.number + 1})
    return state._replace(rules=rules, phase=Phase.OVER if state.phase is Phase.BETWEEN else state.phase)
