"""Hard in the closed games: the move that finishes first in the most futures, for the most points."""

from collections.abc import Mapping

from ...distance import routes
from ...moves import Discard, Draw, FinishClosed, Move, Take
from ...rack import Rack
from ...solver.pieces import CELL
from ...tiles import Tile, Tiles, face_of, without
from ...views import View
from .chances import WHOLE, Wins, wins_by_discard
from .futures import FUTURES, Futures
from .horizon import horizon
from .reading import COUPLES, Reading
from .stakes import stakes

# Targets that lack this many tiles more than the nearest are searched too.
SLACK = 1
# A future is searched with hindsight, which no player has, so its tiles are made to come less often.
DRAW_RATE = 0.55
OFFER_RATE = 0.4
# How much of a double finish's extra worth is chased, and the edge needed to pass up a finish for one.
GREED = 0.3
PATIENCE = 1.1
# The share of its chances that a seat loses when the next seat gets a tile that it wants.
FEEDING = 0.15
# What that costs its partner, whose chances do not depend on this rack.
FEEDING_AGAINST_PARTNER = 0.05


class ClosedTurn:
    def __init__(self, view: View, seat: int) -> None:
        self.view, self.seat = view, seat
        self.reading, self.stakes = Reading(view, seat), stakes(view, seat)
        self.routes, self.turns = routes(view), horizon(view)

    def choose(self) -> Move:
        view, seat = self.view, self.seat
        if not view.drawn:
            return Take(seat) if view.on_offer and self._takes(view.on_offer) else Draw(seat)
        if finish := view.best_finish:
            if finish.with_okey or not self._waits_for_okey(finish.discard):
                return FinishClosed(seat, finish.discard)
            return Discard(seat, finish.discard)
        worths = self._worths(view.rack, self._futures(self._draws_needed(view.rack)))
        return Discard(seat, max(self._throwable(), key=lambda tile: self._after_feeding(tile, worths)))

    def _throwable(self) -> list[Tile]:
        return sorted(set(self.view.rack) - {self.view.okey})

    def _after_feeding(self, tile: Tile, worths: Mapping[int, float]) -> float:
        worth = worths.get(CELL[face_of(tile, self.view.okey)], 0.0) + 1 / FUTURES
        cost = FEEDING * worth + FEEDING_AGAINST_PARTNER * self.view.rules.game.teams
        return worth - cost * self.reading.danger(tile)

    def _holes(self, rack: Tiles) -> list[int]:
        return [route.holes(route.grid(rack, self.view.okey)) or 0 for route in self.routes]

    def _draws_needed(self, rack: Tiles) -> int:
        return min(self._holes(rack)) - rack.count(self.view.okey)

    def _futures(self, draws_needed: int, *, drawing_now: bool = False) -> Futures:
        """Futures too short to finish in would be wasted, so all last that long."""
        sure = self.turns[min(max(draws_needed, 1), len(self.turns)) - 1]
        turns = [min(chance / sure, 1.0) if sure else float(chance > 0) for chance in self.turns]
        return self.reading.futures(turns, DRAW_RATE, OFFER_RATE, drawing_now=drawing_now)

    def _worths(self, rack: Tiles, futures: Futures) -> dict[int, float]:
        """By the cell of the tile discarded."""
        okey, holes = self.view.okey, self._holes(rack)
        most_holes = min(holes) + SLACK
        by_melds: dict[int, Wins] = {}
        by_pairs: dict[int, Wins] = {}
        for route, fewest in zip(self.routes, holes, strict=True):
            if fewest <= most_holes:
                wins = wins_by_discard(route, route.grid(rack, okey), rack.count(okey), most_holes, futures)
                (by_pairs if route.by_pairs else by_melds).update(wins)
        return {
            cell: self._worth(by_melds.get(cell, Wins()), by_pairs.get(cell, Wins()))
            for cell in by_melds | by_pairs
        }

    def _worth(self, melds: Wins, pairs: Wins) -> float:
        extra = (self.stakes.pairs - 1) * pairs.any.bit_count()
        extra += (self.stakes.with_okey - 1) * (melds.with_okey | pairs.with_okey).bit_count()
        return ((melds.any | pairs.any).bit_count() + GREED * extra) / FUTURES

    def _takes(self, tile: Tile) -> bool:
        rack = self.view.rack
        if tile == self.view.okey:
            return True
        needed, after = self._draws_needed(rack), self._draws_needed((*rack, tile))
        if after <= 0:
            return self._finishes_with(tile, needed)
        if after == needed and not self._melds_with(tile):
            return False
        taking = self._worths((*rack, tile), self._futures(after))[WHOLE]
        return taking > self._worths(rack, self._futures(after, drawing_now=True))[WHOLE]

    def _melds_with(self, tile: Tile) -> bool:
        okey = self.view.okey
        held = {face_of(each, okey) for each in self.view.rack if each != okey}
        return any(held.issuperset(couple) for couple in COUPLES[face_of(tile, okey)])

    def _finishes_with(self, tile: Tile, needed: int) -> bool:
        """A rack that is complete already is waiting to throw its okey, and takes only for that."""
        allowed = self.view.closed_finish
        finish = allowed and Rack((*self.view.rack, tile), self.view.okey).finish(*allowed)
        return bool(finish and (needed > 0 or finish.with_okey))

    def _waits_for_okey(self, discard: Tile) -> bool:
        """Keeping the complete rack for a round risks the hand, but any draw then finishes it."""
        view, reading = self.view, self.reading
        if view.okey not in view.rack:
            return False
        next_turn = reading.futures([1.0], 1.0, 1.0)
        rack, wins = without(view.rack, (discard,)), 0
        for route in self.routes:
            okeys = rack.count(view.okey)
            wins |= wins_by_discard(route, route.grid(rack, view.okey), okeys, okeys, next_turn)[
                WHOLE
            ].with_okey
        chance = wins.bit_count() / FUTURES
        return self.turns[0] * (1 + chance * (self.stakes.with_okey - 1)) > PATIENCE
