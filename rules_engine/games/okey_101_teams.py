"""Partnership 101: each seat is scored as in Okey 101, and facing seats add their scores up."""

from ..errors import gettext_noop
from ..game import ROUNDS
from ..house_rules import HOUSE_RULE, OF_101
from ..options import Option, Options
from ..rack import Finish
from ..scoring import Line, Lines, Reason
from ..state import Hand
from ..tiles import Tiles
from .okey_101 import Okey101


class Okey101Teams(Okey101):
    name = "101-teams"
    title = gettext_noop("Partnership 101")
    position = 6
    teams = True
    options = {
        "rising": Option(False),
        "rising_partner": HOUSE_RULE._replace(needs="rising"),
        "hands": ROUNDS,
        **OF_101,
    }

    def raises_bar(self, rules: Options, opener: int, seat: int) -> bool:
        return bool(rules["rising_partner"]) or opener not in self.side_of(seat)

    def rack_lines(self, hand: Hand, seat: int, finish: Finish | None) -> Lines:
        if self._partner_finished(hand, seat, finish):
            return (Line(Reason.PARTNER_FINISHED, 0),)
        return super().rack_lines(hand, seat, finish)

    def counted_tiles(self, hand: Hand, seat: int, finish: Finish | None) -> Tiles | None:
        return (
            None if self._partner_finished(hand, seat, finish) else super().counted_tiles(hand, seat, finish)
        )

    def _partner_finished(self, hand: Hand, seat: int, finish: Finish | None) -> bool:
        return finish is not None and seat != hand.turn.seat and hand.turn.seat in self.side_of(seat)


GAME = Okey101Teams()
