"""How near a rack is to going out: the fewest tiles that it can leave, now and after each tile that may come.

A *shape* is the faces of a meld, or of a chain of adds. *Lefts* has a bit for each number of real tiles that
some choice of shapes leaves, and the same bit 32 places higher if that choice also spares an okey. Two
chains may share the end of a run here, which is close enough for an estimate.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

from ...melds import End, Kind, Meld
from ...position import Position
from ...solver.pieces import chain_from
from ...solver.shapes import whole_melds
from ...tiles import COLOURS, Tile, Tiles, number_of
from .odds import ALL_FACES, CELL, CELLS, OKEY, Odds, cells_in, faces_of, ransoms

_WITH_OKEY = 1 << 32
_FINISHES = _WITH_OKEY | 1 << 1
_LEAVES_TWO = 1 << 2
_LONGEST_CHAIN = 3
_MELDS = [sum(1 << CELL[face] for face in meld.faces) for meld in whole_melds(False) if len(meld.faces) < 5]


@lru_cache(1024)
def _chains(meld: Meld, okey: Tile, longest: int) -> list[int]:
    if meld.kind is not Kind.RUN:
        return [faces_of((tile,), okey) for tile, _ in meld.vacancies(okey)]
    ends = ([1 << CELL[face] for face in chain_from(meld, end, longest)] for end in End)
    return [chain for faces in ends for chain in accumulate(faces)]


def _fewest(lefts: int) -> int:
    return (lefts & -lefts).bit_length() - 1


class Shedding:
    """One search serves every discard from the position's rack."""

    def __init__(self, position: Position, odds: Odds, withheld: int) -> None:
        """`withheld` has the faces that the seat before will not throw."""
        self.okey, self.odds, self.pairs = position.okey, odds, position.pairs_are_open
        self.offers = [0.0 if withheld >> cell & 1 else rate for cell, rate in enumerate(odds.offers)]
        longest = position.add_limit or _LONGEST_CHAIN
        chains = {chain for meld in position.melds for chain in _chains(meld, self.okey, longest)}
        self.one_off = 0
        for chain in chains:
            self.one_off |= chain if chain.bit_count() == 2 else 0
        faces, holes = faces_of(position.rack, self.okey), position.rack.count(self.okey) + 1
        shapes = chains.union(_MELDS if position.may_lay_melds else ())
        self.shapes = [shape for shape in shapes if (shape & ~faces).bit_count() <= holes]
        self.holding = {
            1 << cell: [each for each in self.shapes if each >> cell & 1] for cell in cells_in(faces)
        }
        self.ransoms = ransoms(position.melds, self.okey)
        self.known: dict[tuple[int, int, int], int] = {}

    def _lefts(self, held: int, twins: int, okeys: int, used: int = 0) -> int:
        """For a rack, less one copy of each of the `used` faces."""
        held, twins = held ^ used & ~twins, twins & ~used
        if not held:
            return 1 | _WITH_OKEY if okeys else 1
        if found := self.known.get((held, twins, okeys)):
            return found
        face = held & -held
        found = self._lefts(held, twins, okeys, face) << 1
        for shape in self.holding[face]:
            if (spare := okeys - (shape & ~held).bit_count()) >= 0:
                found |= self._lefts(held, twins, spare, shape & held)
        if self.pairs and twins & face:
            found |= self._lefts(held ^ face, twins ^ face, okeys)
        if self.pairs and okeys:
            found |= self._lefts(held, twins, okeys - 1, face)
        self.known[held, twins, okeys] = found
        return found

    def _waits(self, held: int, twins: int, okeys: int) -> Iterator[tuple[int, int, int]]:
        """Faces of which any one would do; the tiles that would go with it; and what that leaves."""
        for shape in self.shapes:
            wanted, used = shape & ~held, shape & held
            if 0 <= (holes := wanted.bit_count() - 1) <= okeys:
                yield wanted, 0 if holes else used, self._lefts(held, twins, okeys - holes, used)
        for ransom in self.ransoms:
            if (ransom & ~held).bit_count() == 1:
                yield ransom & ~held, ransom & held, self._lefts(held, twins, okeys + 1, ransom & held)
        if self.pairs:
            for cell in cells_in(held ^ twins):
                yield 1 << cell, 1 << cell, self._lefts(held, twins, okeys, 1 << cell)
            if okeys:
                yield ALL_FACES, 0, self._lefts(held, twins, okeys - 1)

    def features(self, rack: Tiles) -> list[float]:
        okey = self.okey
        held, okeys = faces_of(rack, okey), rack.count(okey)
        twins = faces_of((tile for tile in rack if rack.count(tile) > 1), okey)
        wanted_for: dict[int, int] = {self._lefts(held, twins, okeys + 1): 1 << OKEY}
        helpers = [0] * CELLS
        for wanted, used, lefts in self._waits(held, twins, okeys):
            wanted_for[lefts] = wanted_for.get(lefts, 0) | wanted
            for cell in cells_in(used):
                helpers[cell] |= wanted
        after = [0] * CELLS
        for lefts, wanted in wanted_for.items():
            for cell in cells_in(wanted):
                after[cell] |= lefts
        ready = twins if self.pairs else 0
        for shape in self.shapes:
            ready |= 0 if shape & ~held else shape
        now, stuck = self._lefts(held, twins, okeys), cells_in(held & ~ready)
        least, numbers = _fewest(now), [cell // len(COLOURS) for cell in stuck]
        return [
            least / 5,
            *(least == size for size in range(4)),
            (len(rack) - okeys - least) / 3,
            len(rack) == 1,
            len(rack) == 2,
            sum(number_of(tile, okey) for tile in rack if tile != okey) / 30,
            (sum(numbers) + sum(cell // len(COLOURS) for cell in cells_in(twins & ~ready))) / 30,
            max(numbers, default=0) / 13,
            (twins & ~ready).bit_count(),
            *_next_turn([lefts | now << 1 for lefts in after], self.odds.draws, least),
            *_next_turn(after, self.offers, least),
            *self._of_stuck_tiles(stuck, helpers),
            sum(not ransom & ~held for ransom in self.ransoms),
            bool(now & _WITH_OKEY),
            bool(now & _WITH_OKEY << 1),
        ]

    def _of_stuck_tiles(self, stuck: tuple[int, ...], helpers: list[int]) -> list[float]:
        """How easily the three hardest would go, and all of them: by one more tile, or by two."""
        eases, hopes, easy_points = [], 0.0, 0.0
        for cell in stuck:
            ease = sum(self.odds.draws[helper] + self.offers[helper] for helper in cells_in(helpers[cell]))
            hope = self.odds.hidden_couples[cell] / 20
            eases.append(5 * ease + hope / 2 + 0.2 * (self.one_off >> cell & 1))
            hopes += hope
            easy_points += ease * (cell // len(COLOURS))
        return [*[*sorted(eases), 0, 0, 0][:3], sum(eases) / 3, hopes / 3, easy_points / 3]


def _next_turn(after: list[int], rates: list[float], least: int) -> list[float]:
    """The chances to finish, and with an okey; the tiles shed; the chances to shed two, and to leave two."""
    chances: dict[int, float] = {}
    for lefts, rate in zip(after, rates, strict=True):
        if lefts:
            chances[lefts] = chances.get(lefts, 0.0) + rate
    finish = with_okey = shed = shed_two = two_left = 0.0
    for lefts, chance in chances.items():
        gain = max(least + 1 - _fewest(lefts), 0)
        finish += chance * bool(lefts & _FINISHES)
        with_okey += chance * bool(lefts & _WITH_OKEY)
        shed += chance * gain
        shed_two += chance * (gain > 1)
        two_left += chance * bool(lefts & _LEAVES_TWO)
    return [3 * finish, 3 * with_okey, 2 * shed, 5 * shed_two, 3 * two_left]
