"""What to discard before opening.

The solver gives the points that each tile would add to the rack. Taking those gains as independent, a short
recursion gives the chance of being open after each turn: by a draw, or by a discard that makes the bar. The
same goes for pairs. A discard is worth what it leaves of those chances, and of the tiles that would meld.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from ...melds import tiles_in
from ...position import Position
from ...rack import FINISHING_SIZE
from ...solver import most_pairs, most_points
from ...solver.pieces import CELL
from ...state import Opening, with_item
from ...tiles import NUMBER, Tile, Tiles, face_of, number_of, tile_for, without
from .chances import Wins
from .futures import FUTURES
from .going_out import wins_out
from .outlook import Outlook
from .reading import COUPLES

MOST_TURNS = 5
MOST_BROKEN = 12
# A lone tile needs two more to make a meld. This scales that chance, for each turn left.
GROWTH = 0.8
# The share of the price of never opening that an opening saves; and of that, what one with pairs saves.
OPENING_SAVES = 0.87
PAIRS_SAVE = 0.45
# In points: a tile melded, the same where the futures are searched too, and a number thrown.
TILE_WORTH = 17.0
SEARCHED_TILE_WORTH = 3.0
SHEDDING = 0.1
# Finishing also saves the points that the rack would have been left with.
FINISHING = 1.5
LEAST_CHANCE = 0.05
# What opening a turn sooner is worth, as a share of the price of never opening.
HASTE = 0.04
# The points by which each seat that has yet to open lifts a rising bar in a turn, on average.
RISE = 1

# The chance of each gain.
Gains = dict[int, float]


class Melded(NamedTuple):
    points: int
    loose: Tiles


class Prospect(NamedTuple):
    """`by_melds` is the chance of opening with runs and sets, if the hand lasts."""

    worth: float
    by_melds: float
    discard: Tile


def _melded(rack: Tiles, okey: Tile) -> Melded:
    melds, points = most_points(rack, okey)
    return Melded(points, without(rack, tiles_in(melds)))


def open_by_turn(short: int, draws: Gains, offers: Gains, turns: int, rise: int = 0) -> list[float]:
    """For a rack so far short of the bar, the chance of being open after no turn, one turn and so on."""
    shorts, opened = {short: 1.0}, [0.0]
    nothing = 1 - sum(draws.values())
    for _ in range(turns):
        after: Gains = defaultdict(float)
        for before, chance in shorts.items():
            short = before + rise
            chance *= 1 - sum(rate for gain, rate in offers.items() if gain >= short)
            if short > 0:
                after[short] += chance * nothing
                for gain, rate in draws.items():
                    if gain < short:
                        after[short - gain] += chance * rate
        shorts = after
        opened.append(1 - sum(shorts.values()))
    return opened


class Prospects:
    def __init__(self, outlook: Outlook, position: Position) -> None:
        self.outlook, self.position = outlook, position
        rack, okey, reading = position.rack, position.okey, outlook.reading
        self.turns = min(sum(chance > LEAST_CHANCE for chance in outlook.turns), MOST_TURNS)
        self.draws = {tile_for(face, okey): rate for face, rate in reading.draws.items()}
        self.draws[okey] = reading.okey_draw
        self.offers = {tile_for(face, okey): rate for face, rate in reading.offers.items()}
        self.now = _melded(rack, okey)
        coming = [tile for tile, rate in self.draws.items() if rate and self.turns]
        self.next = {tile: _melded((*rack, tile), okey) for tile in coming}
        # The futures of a rack of 14 are few enough to search, as though it had opened.
        as_opened = position._replace(opened=with_item(position.opened, position.seat, Opening(False, 0)))
        self.wins = wins_out(outlook, as_opened) if len(rack) == FINISHING_SIZE else {}
        self.risks = [OPENING_SAVES * risk for risk in outlook.never_opening]

    def best(self) -> Prospect:
        view = self.outlook.view
        free = sorted(set(view.rack) - {view.okey, *view.costly}) or sorted(set(view.rack) - {view.okey})
        loose = [tile for tile in free if tile in self.now.loose]
        # Breaking a meld is looked at only when few tiles are loose.
        cheapest = sorted(set(free) - set(loose), key=lambda tile: (number_of(tile, view.okey), tile))
        candidates = loose if len(loose) > 1 else loose + cheapest[:MOST_BROKEN]
        return max(map(self._after, candidates))

    def _without(self, tile: Tile, known: Melded, rack: Tiles) -> Melded:
        if tile in known.loose:
            return Melded(known.points, without(known.loose, (tile,)))
        return _melded(without(rack, (tile,)), self.position.okey)

    def _after(self, discard: Tile) -> Prospect:
        rack, okey, bar = self.position.rack, self.position.okey, self.position.bar
        now = self._without(discard, self.now, rack)
        gains, tiles_gained = {}, 0.0
        for tile, known in self.next.items():
            if known.points > now.points:
                then = self._without(discard, known, (*rack, tile))
                if then.points > now.points:
                    gains[tile] = then.points - now.points
                    tiles_gained += self.draws[tile] * (len(now.loose) + 1 - len(then.loose))
        draws = _by_gain(gains, self.draws)
        for gain, chance in self._growth(now.loose).items():
            draws[gain] += chance
        rise = RISE * self.outlook.rivals_for_the_bar
        by_melds = open_by_turn(
            bar.points - now.points, draws, _by_gain(gains, self.offers), self.turns, rise
        )
        by_pairs = self._by_pairs(without(rack, (discard,)))
        worth = self._of_opening(by_melds, by_pairs) - self.outlook.discard_cost(discard)
        melded = tiles_gained * sum(self.outlook.turns[: self.turns]) - len(now.loose)
        if self.wins:
            won = self.wins.get(CELL[face_of(discard, okey)], Wins()).any.bit_count() / FUTURES
            worth += FINISHING * self.outlook.finishing * won + SEARCHED_TILE_WORTH * melded
        else:
            worth += by_melds[-1] * TILE_WORTH * melded
        return Prospect(worth + by_melds[-1] * SHEDDING * number_of(discard, okey), by_melds[-1], discard)

    def _of_opening(self, by_melds: list[float], by_pairs: list[float]) -> float:
        """The points that these chances save, whenever the hand ends."""
        saved = [
            melds + PAIRS_SAVE * (1 - melds) * pairs for melds, pairs in zip(by_melds, by_pairs, strict=True)
        ]
        turns_open = sum(
            chance * lasts for chance, lasts in zip(by_melds[1:], self.outlook.turns, strict=False)
        )
        haste = HASTE * self.outlook.prices.finished.unopened * turns_open
        return haste + sum(risk * saved[min(turn, self.turns)] for turn, risk in enumerate(self.risks))

    def _growth(self, loose: Tiles) -> Gains:
        """The chance, spread over the turns, that both tiles of a couple come to join a loose one."""
        okey, rates = self.position.okey, self.outlook.reading.draws
        faces = {face_of(tile, okey) for tile in loose if tile != okey}
        gains: Gains = defaultdict(float)
        for face in sorted(faces):
            for one, other in COUPLES[face]:
                if one not in faces and other not in faces:
                    chance = GROWTH * max(self.turns - 1, 0) * rates.get(one, 0.0) * rates.get(other, 0.0)
                    gains[3 * NUMBER[face]] += chance
        return gains

    def _by_pairs(self, rack: Tiles) -> list[float]:
        okey = self.position.okey
        short = self.position.bar.pairs - len(most_pairs(rack, okey))
        gains = {tile: 1 for tile in (*rack, okey) if tile == okey or rack.count(tile) == 1}
        return open_by_turn(short, _by_gain(gains, self.draws), _by_gain(gains, self.offers), self.turns)


def _by_gain(gains: Mapping[Tile, int], rates: Mapping[Tile, float]) -> Gains:
    found: Gains = defaultdict(float)
    for tile, gain in gains.items():
        found[gain] += rates.get(tile, 0.0)
    return found
