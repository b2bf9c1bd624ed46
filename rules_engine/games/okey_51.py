"""Okey 51: an open game on 14 tiles, which a seat that has not opened may still finish closed."""

from ..errors import gettext_noop
from ..game import ROUNDS, ClosedFinish, OpenGame
from ..options import Option, Options
from ..rack import Finish
from ..scoring import Line, Lines, Reason, doublings
from ..state import Bar, Hand
from ..tiles import Tiles, number_of

NEVER_OPENED = 51


class Okey51(OpenGame):
    name = "51"
    title = gettext_noop("Okey 51")
    family = "51"
    position = 7
    first_bar = Bar(points=51, pairs=4)
    options = {"rising": Option(True), "hands": ROUNDS}

    def closed_finish(self, rules: Options) -> ClosedFinish:
        return ClosedFinish(wrap=False, pairs=True)

    def finisher_lines(self, finish: Finish) -> Lines:
        return ()

    def rack_lines(self, hand: Hand, seat: int, finish: Finish | None) -> Lines:
        if finish is None:
            return ()
        left = Line(
            Reason.RACK, sum(number_of(tile, hand.okey) for tile in hand.racks[seat]), doublings(finish)
        )
        return (left,) if hand.opened[seat] else (left, Line(Reason.NEVER_OPENED, NEVER_OPENED))

    def counted_tiles(self, hand: Hand, seat: int, finish: Finish | None) -> Tiles | None:
        return hand.racks[seat] if finish else None


GAME = Okey51()
