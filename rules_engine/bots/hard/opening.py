"""How near a rack is to opening.

The solver gives the points that each hidden tile would add. Taking those gains as independent, a short
recursion gives the chance of being open after each turn: by a draw, or by a discard that makes the bar.
"""

from collections.abc import Mapping
from functools import cached_property
from operator import mul
from typing import NamedTuple

from ...house_rules import BIG_PAIRS
from ...melds import Meld, tiles_in
from ...position import Position
from ...solver import most_pairs, most_points
from ...tiles import Tile, Tiles, tile_for, without
from .features import ramp
from .odds import CELL, OKEY, Odds, cell_of, cells_in, faces_of, vacancies
from .shedding import Shedding

MOST_TURNS = 5
# The gap to the bar is counted in steps of so many points, and in so many steps at most.
STEP = 3
MOST_STEPS = 20
TURNS_A_TILE = 0.3
# With so many tiles in the stock, a seat can wait two turns for a big opening.
_TIME_TO_WAIT = 10


class Melded(NamedTuple):
    melds: tuple[Meld, ...]
    points: int
    loose: Tiles


def _steps(points: int) -> int:
    return -(-max(points, 0) // STEP)


def open_by_turn(gap: int, gains: Mapping[int, int], odds: Odds) -> list[float]:
    """For a rack so far short of the bar, the chance of being open after no turn, one turn and so on."""
    if gap <= 0:
        return [1.0] * (MOST_TURNS + 1)
    steps = min(_steps(gap), MOST_STEPS)
    draws, offers = [1.0] + [0.0] * steps, [0.0] * (steps + 1)
    for cell, gain in gains.items():
        step = max(steps - _steps(gap - gain), 0)
        draws[0] -= odds.draws[cell]
        draws[step] += odds.draws[cell]
        offers[step] += odds.offers[cell]
    # Both lists begin with the whole gap, and end one step from the bar.
    passed = [1 - sum(offers[left:]) for left in range(steps, 0, -1)]
    shut, opened = [1.0] * steps, [0.0]
    for _ in range(MOST_TURNS):
        shut = [chance * sum(map(mul, draws, shut[place:])) for place, chance in enumerate(passed)]
        opened.append(1 - shut[0])
    return opened


class Waiting:
    """A rack that stays shut in this turn. One search serves every discard of a loose tile."""

    def __init__(self, position: Position, odds: Odds, withheld: int, stock: int) -> None:
        self.position, self.odds, self.withheld, self.stock = position, odds, withheld, stock
        self.whole, self.fits = self._melded(position.rack), vacancies(position.melds, position.okey)
        self.shedding = self._as_laid(self.whole)

    def _melded(self, rack: Tiles) -> Melded:
        melds, points = most_points(rack, self.position.okey)
        return Melded(melds, points, without(rack, tiles_in(melds)))

    def _as_laid(self, melded: Melded) -> Shedding:
        laid = self.position._replace(rack=melded.loose, melds=self.position.melds + melded.melds)
        return Shedding(laid, self.odds, self.withheld)

    @cached_property
    def _with_each_tile(self) -> dict[Tile, Melded]:
        rack, okey, hidden = self.position.rack, self.position.okey, self.odds.hidden
        tiles = [tile_for(face, okey) for face, cell in CELL.items() if hidden[cell]]
        return {tile: self._melded((*rack, tile)) for tile in tiles + [okey] * bool(hidden[OKEY])}

    def _gains(self, rack: Tiles, discard: Tile | None, points: int) -> dict[int, int]:
        okey, gains = self.position.okey, {}
        for tile, (_, most, loose) in self._with_each_tile.items():
            if most > points and discard and discard not in loose:
                most = most_points((*rack, tile), okey).points
            if most > points:
                gains[cell_of(tile, okey)] = most - points
        return gains

    def big_chance(self, discard: Tile | None, least: int) -> float:
        """That the rack is soon worth a big opening, of `least` points or of pairs."""
        position, okey = self.position, self.position.okey
        rack, turns = without(position.rack, (discard,) if discard else ()), 1 + (self.stock >= _TIME_TO_WAIT)
        points = self.whole.points if discard in (None, *self.whole.loose) else most_points(rack, okey).points
        pairs_gap = BIG_PAIRS - len(most_pairs(rack, okey, position.twin))
        if least <= max(points, position.bar.points) or pairs_gap <= 0:
            return 1.0
        misses = (1 - sum(self._pairing(rack))) ** turns if pairs_gap == 1 else 1.0
        if least - points <= STEP * MOST_STEPS:
            misses *= 1 - open_by_turn(least - points, self._gains(rack, discard, points), self.odds)[turns]
        return 1 - misses

    def features(self, discard: Tile | None) -> list[float]:
        """Those of the loose tiles, as though the melds were laid; then those of the way to the bar."""
        thrown = (discard,) if discard else ()
        rack = without(self.position.rack, thrown)
        if discard is None or discard in self.whole.loose:
            melded, shedding = self.whole._replace(loose=without(self.whole.loose, thrown)), self.shedding
        else:
            melded = self._melded(rack)
            shedding = self._as_laid(melded)
        gap, loose = self.position.bar.points - melded.points, faces_of(melded.loose, self.position.okey)
        gains = self._gains(rack, discard, melded.points) if gap > 0 else {}
        return [
            *shedding.features(melded.loose),
            *self._by_melds(gap, gains, loose),
            *self._by_pairs(rack),
            min((loose & ~self.fits).bit_count(), 4) / 4,
            (faces_of(rack, self.position.okey) & self.fits).bit_count() / 4,
        ]

    def _by_melds(self, gap: int, gains: Mapping[int, int], loose: int) -> list[float]:
        odds, turns = self.odds, min(self.stock * TURNS_A_TILE, MOST_TURNS)
        opened, whole = open_by_turn(gap, gains, odds), min(int(turns), MOST_TURNS - 1)
        in_time = opened[whole] + (turns - whole) * (opened[whole + 1] - opened[whole])
        return [
            gap <= 0,
            2 * ramp(gap, 0, 60),
            ramp(gap, 0, 12),
            ramp(-gap, 0, 30),
            sum(odds.draws[cell] * gain for cell, gain in gains.items()) / 8,
            sum(odds.offers[cell] * gain for cell, gain in gains.items()) / 8,
            sum(odds.draws[cell] * gain**2 for cell, gain in gains.items()) / 200,
            8 * sum(odds.growth[cell] for cell in cells_in(loose)),
            *(2 * chance for chance in (opened[1], opened[2], opened[4], in_time)),
        ]

    def _pairing(self, rack: Tiles) -> tuple[float, float]:
        """The chances that a draw, and that a discard on offer, makes one more pair."""
        okey, odds = self.position.okey, self.odds
        singles = [cell_of(tile, okey) for tile in rack if tile != okey and rack.count(tile) == 1]
        drawn = odds.draws[OKEY] + sum(odds.draws[cell] for cell in singles)
        return drawn, sum(odds.offers[cell] for cell in singles)

    def _by_pairs(self, rack: Tiles) -> list[float]:
        gap = self.position.bar.pairs - len(most_pairs(rack, self.position.okey, self.position.twin))
        drawn, offered = (3 * chance for chance in self._pairing(rack))
        nearness = [gap <= 0, gap == 1, gap == 2, ramp(-gap, 0, 2)]
        return [*nearness, drawn * (gap == 1), offered * (gap == 1), drawn * (gap == 2)]
