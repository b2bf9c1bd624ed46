"""Okey 101 over a fixed number of hands, with gentler scores and a price on a short opening."""

from ..errors import gettext_noop
from ..game import ROUNDS
from ..house_rules import OF_101, PENALTY
from ..options import Option
from ..rack import Finish
from ..scoring import Doubling, Line, Lines, doublings
from ..state import Hand
from ..tiles import Tiles
from .okey_101 import Okey101, okeys_held


class Okey101Rounds(Okey101):
    name = "101-rounds"
    title = gettext_noop("Okey 101 in rounds")
    position = 5
    runs = False
    short_opening_penalty = PENALTY
    options = {"rising": Option(False), "hands": ROUNDS, **OF_101}

    def multipliers(self, finish: Finish | None) -> tuple[Doubling, ...]:
        return doublings(finish)

    def never_opened(self, finish: Finish | None) -> Line:
        return super().never_opened(finish)._replace(doubled=self.multipliers(finish)[:1])

    def rack_lines(self, hand: Hand, seat: int, finish: Finish | None) -> Lines:
        return super().rack_lines(hand, seat, finish) if finish else okeys_held(hand, seat)

    def counted_tiles(self, hand: Hand, seat: int, finish: Finish | None) -> Tiles | None:
        if finish:
            return super().counted_tiles(hand, seat, finish)
        return (hand.okey,) * hand.racks[seat].count(hand.okey) or None


GAME = Okey101Rounds()
