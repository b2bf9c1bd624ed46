"""Okey 101, played until a total reaches the target."""

from collections.abc import Mapping
from typing import ClassVar

from ..errors import gettext_noop
from ..game import UNLIMITED_HANDS, OpenGame
from ..house_rules import OF_101, PENALTY
from ..options import Option, Options
from ..rack import Finish
from ..scoring import Doubling, Line, Lines, Reason, doublings
from ..state import Bar, Hand
from ..tiles import Tiles, number_of


def okeys_held(hand: Hand, seat: int) -> Lines:
    return (Line(Reason.OKEY_HELD, PENALTY),) * hand.racks[seat].count(hand.okey)


class Okey101(OpenGame):
    name = "101"
    title = gettext_noop("Okey 101")
    family = "101"
    position = 4
    rack_size = 21
    first_bar = Bar(points=101, pairs=5)
    must_use_taken = True
    discard_penalty = PENALTY
    options: ClassVar[Mapping[str, Option]] = {
        "rising": Option(False),
        "target": Option(1000, 101, 5000),
        "hands": UNLIMITED_HANDS,
        **OF_101,
    }

    def multipliers(self, finish: Finish | None) -> tuple[Doubling, ...]:
        return doublings(finish) + (Doubling.IN_ONE_GO,) * bool(finish and finish.in_one_go)

    def never_opened(self, finish: Finish | None) -> Line:
        return Line(Reason.NEVER_OPENED, 2 * PENALTY, self.multipliers(finish))

    def finisher_lines(self, finish: Finish) -> Lines:
        return (Line(Reason.FINISHED, -PENALTY, self.multipliers(finish)),)

    def rack_lines(self, hand: Hand, seat: int, finish: Finish | None) -> Lines:
        opening = hand.opened[seat]
        if opening is None:
            return (self.never_opened(finish),)
        left = sum(number_of(tile, hand.okey) for tile in hand.racks[seat] if tile != hand.okey)
        doubled = (Doubling.OWN_PAIRS,) * opening.is_pairs + self.multipliers(finish)
        return (Line(Reason.RACK, left, doubled), *okeys_held(hand, seat))

    def counted_tiles(self, hand: Hand, seat: int, finish: Finish | None) -> Tiles | None:
        return hand.racks[seat] if hand.opened[seat] else None

    def is_decided(self, rules: Options, totals: tuple[int, ...]) -> bool:
        return 0 < rules.get("target") <= max(totals)


GAME = Okey101()
