"""Çanak Okey: antes fill a bowl, a show takes half of it, and a finish with an okey takes it all."""

from ..errors import gettext_noop
from ..game import ClosedGame
from ..moves import SEATS
from ..rack import Finish
from ..scoring import Line, Reason
from ..state import State

ANTE = 1


def _from_bowl(state: State, seat: int, reason: Reason, points: int) -> State:
    return state.scored(seat, Line(reason, points))._replace(bowl=(state.bowl or 0) - points)


class Canak(ClosedGame):
    name = "canak"
    title = gettext_noop("Çanak Okey")
    position = 3
    has_bowl = True

    def before_deal(self, state: State) -> State:
        for seat in SEATS:
            state = _from_bowl(state, seat, Reason.ANTE, -ANTE)
        return state

    def score_show(self, state: State, seat: int) -> State:
        return _from_bowl(super().score_show(state, seat), seat, Reason.SHOW_BOWL, (state.bowl or 0) // 2)

    def score_hand(self, state: State, finish: Finish | None) -> State:
        state = super().score_hand(state, finish)
        if finish and finish.with_okey:
            return _from_bowl(state, state.hand.turn.seat, Reason.FINISH_BOWL, state.bowl or 0)
        return state

    def stops_at_once(self, state: State) -> bool:
        return self.is_decided(state)


GAME = Canak()
