"""Çanak Okey: antes fill a bowl, a show takes half of it, and a finish with an okey takes it all."""

from ..errors import gettext_noop
from ..game import ClosedGame
from ..moves import SEATS
from ..options import Options
from ..rack import Finish
from ..scoring import Line, Reason, Scores
from ..state import Hand

ANTE = 1


class Canak(ClosedGame):
    name = "canak"
    title = gettext_noop("Çanak Okey")
    position = 3
    runs = False
    has_bowl = True
    antes = tuple((seat, Line(Reason.ANTE, -ANTE)) for seat in SEATS)
    stops_at_once = True

    def score_show(self, rules: Options, hand: Hand, bowl: int) -> Scores:
        return [*super().score_show(rules, hand, bowl), (hand.turn.seat, Line(Reason.SHOW_BOWL, bowl // 2))]

    def score_hand(self, rules: Options, hand: Hand, finish: Finish | None, bowl: int) -> Scores:
        scores = super().score_hand(rules, hand, finish, bowl)
        if finish and finish.with_okey:
            return [*scores, (hand.turn.seat, Line(Reason.FINISH_BOWL, bowl))]
        return scores


GAME = Canak()
