"""What the other seats' discards and takes say about the tiles that this seat cannot see.

A seat keeps tiles that go with what it took, and lacks those that go with what it threw. Each such sign
multiplies a rate by a weight. There are three rates for a seat and a tile: that it *holds* the tile, that it
*throws* it next, and that it *takes* it if offered. `benchmarks.bots.fit` counts the weights in self-play.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from ...distance import unseen_tiles
from ...melds import playable_tiles, tiles_in
from ...moves import SEATS
from ...solver.shapes import whole_melds
from ...state import seat_before
from ...tiles import FACES, NUMBER, Tile, Tiles, face_of, tile_for
from ...views import View
from .futures import Chances, Futures
from .weights import SIGNS, family_for

Signs = dict[Tile, list[str]]
Rates = dict[Tile, float]

_RECENT = 2
_COUPLE_STEP = 0.025
_MOST_COUPLE_STEPS = 12


def _kinship(face: Tile, other: Tile) -> str | None:
    gap = abs(NUMBER[face] - NUMBER[other])
    if face[0] == other[0]:
        return {0: "twin", 1: "neighbour", 2: "near"}.get(gap)
    return None if gap else "number"


_KIN = {face: [(other, kin) for other in FACES if (kin := _kinship(face, other))] for face in FACES}
_THREES = [meld.faces for meld in whole_melds(False) if len(meld.faces) == 3]
# For each face, the two others that make a meld with it.
COUPLES = {
    face: [tuple(other for other in three if other != face) for three in _THREES if face in three]
    for face in FACES
}


class Reading:
    """Rates are by face, and leave the okey out."""

    def __init__(self, view: View, seat: int) -> None:
        self.view, self.seat, self.family = view, seat, family_for(view.rules.game)
        self.others = [other for other in SEATS if other != seat]
        self.kept = {other: self._still_held(other) for other in self.others}
        hidden = unseen_tiles(view) - Counter(tile for tiles in self.kept.values() for tile in tiles)
        self._okeys = hidden.pop(view.okey, 0)
        self.hidden = {face_of(tile, view.okey): copies for tile, copies in hidden.items()}
        self.signs = {other: self._signs(other) for other in self.others}

    def stage(self, seat: int) -> str:
        """Seats behave alike within a family of games, before opening and after."""
        return self.family + (" opened" if self.view.opened[seat] else "")

    def _thrown(self, seat: int) -> Tiles:
        """A seat's discards: those that the next seat took, then its pile."""
        return self.view.taken[(seat + 1) % len(SEATS)] + self.view.piles[seat]

    def _still_held(self, seat: int) -> list[Tile]:
        view = self.view
        gone = self._thrown(seat) + (tiles_in(view.melds) if view.opened[seat] else ())
        return [tile for tile in view.taken[seat] if tile not in gone]

    def _history(self, seat: int) -> Iterator[tuple[str, Tile]]:
        thrown = self._thrown(seat)
        yield from (("threw", tile) for tile in thrown[:-_RECENT])
        yield from (("just threw", tile) for tile in thrown[-_RECENT:])
        yield from (("took", tile) for tile in self.kept[seat])

    def _signs(self, seat: int) -> Signs:
        signs = {face: [str(NUMBER[face])] for face in FACES}
        for act, tile in self._history(seat):
            for face, kin in _KIN[face_of(tile, self.view.okey)]:
                signs[face].append(f"{act} {kin}")
        return signs

    def _rate(self, rate: str, seat: int, signs: list[str]) -> float:
        weights, product = self._weights(rate, seat), 1.0
        for sign in signs:
            product *= weights.get(sign, 1.0)
        return product

    def _weights(self, rate: str, seat: int) -> Mapping[str, float]:
        return SIGNS.get(f"{self.stage(seat)} {rate}", {})

    def hidden_count(self, seat: int) -> int:
        return max(self.view.counts[seat] - len(self.kept[seat]), 0)

    @cached_property
    def _holds(self) -> dict[int, Rates]:
        """How likely a seat is to hold a hidden tile, where the stock's size is how likely the stock is."""
        holds = {}
        for seat in self.others:
            rates = {face: self._rate("holds", seat, self.signs[seat][face]) for face in self.hidden}
            whole = sum(rate * self.hidden[face] for face, rate in rates.items()) or 1.0
            scale = self.hidden_count(seat) * sum(self.hidden.values()) / whole
            holds[seat] = {face: rate * scale for face, rate in rates.items()}
        return holds

    @cached_property
    def _shares(self) -> Rates:
        """A face's hidden copies, divided by the weight of all the places where one could be."""
        first, second, third = self._holds.values()
        stock = self.view.stock + 1
        return {
            face: copies / (stock + first[face] + second[face] + third[face])
            for face, copies in self.hidden.items()
        }

    @cached_property
    def okey_draw(self) -> float:
        """The chance that a draw is an okey. Nobody throws one, so discards do not make it likelier."""
        return self._okeys / (sum(self.hidden.values()) + self._okeys + self.view.discards / 2 + 1)

    @cached_property
    def draws(self) -> Rates:
        """The chance of each face in one draw."""
        scale = (1 - self.okey_draw) / (sum(self._shares.values()) or 1.0)
        return {face: share * scale for face, share in self._shares.items()}

    @cached_property
    def offers(self) -> Rates:
        """The chance of each face as the discard of the seat before."""
        view, seat = self.view, seat_before(self.seat)
        # A tile that fits the table is added by a seat that can, and kept by one that would pay to throw it.
        is_wary = view.opened[seat] or view.rules.game.discard_penalty
        withheld = playable_tiles(view.melds, view.okey) if is_wary else set()
        rates = {
            face: copies * self._rate("throws", seat, self.signs[seat][face])
            for face, copies in self.hidden.items()
            if tile_for(face, view.okey) not in withheld
        }
        whole = sum(rates.values()) or 1.0
        return {face: rate / whole for face, rate in rates.items()}

    @cached_property
    def _next_holds(self) -> Rates:
        seat = (self.seat + 1) % len(SEATS)
        holds = {face: self._holds[seat][face] * share for face, share in self._shares.items()}
        return dict.fromkeys(FACES, 0.0) | holds

    def taking_signs(self, face: Tile) -> list[str]:
        seat, holds = (self.seat + 1) % len(SEATS), self._next_holds
        couples = sum(holds[one] * holds[other] for one, other in COUPLES[face])
        couples *= (self.view.rules.game.rack_size / max(self.hidden_count(seat), 1)) ** 2
        steps = min(round((couples / _COUPLE_STEP) ** 0.5 * 1.5), _MOST_COUPLE_STEPS)
        size = [f"rack {min(self.view.counts[seat], 6)}"] if self.view.opened[seat] else []
        return [*self.signs[seat][face], f"couples {steps}", *size]

    def danger(self, tile: Tile) -> float:
        """The chance that the next seat takes this discard."""
        view, seat = self.view, (self.seat + 1) % len(SEATS)
        if tile == view.okey or (view.opened[seat] and tile in view.playable):
            return 1.0
        return min(self._rate("takes", seat, self.taking_signs(face_of(tile, view.okey))), 1.0)

    def futures(
        self, turns: Sequence[float], draw_rate: float, offer_rate: float, *, drawing_now: bool = False
    ) -> Futures:
        """Futures in which, after this turn, tiles come at these shares of their chances."""
        now: Chances = {None: self.okey_draw} | self.draws
        draws: Chances = {face: rate * draw_rate for face, rate in now.items()}
        offers: Chances = {face: rate * offer_rate for face, rate in self.offers.items()}
        return Futures(draws, offers, turns, draw_now=now if drawing_now else None)
