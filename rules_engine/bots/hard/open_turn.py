"""Hard in the open games. It values each way to play the whole turn, makes the best one's first move, and
then plans again. Waiting, with an opening or an add kept back, is one of the ways.
"""

from collections.abc import Iterator
from functools import cached_property

from ...game import OpenGame
from ...house_rules import big_points
from ...melds import playable_tiles
from ...moves import SEATS, Discard, Draw, FinishClosed, Move, PutBack, Take
from ...position import Position
from ...rack import Rack
from ...solver import most_pairs
from ...state import Hand, Turn, seat_before
from ...tiles import Tile, number_of, without
from ...uses import find_use
from ...views import View
from .appraisal import Appraisal, Option
from .charges import scores_of
from .features import Aftermath
from .opening import Waiting
from .plans import Plan, plans, shortlist
from .shedding import Shedding

Moves = tuple[Move, ...]

# From the end of an open rack's features: the chance that the next draw lets it finish with an okey.
OKEY_FINISH_BY_DRAW = -18
# Chances to win the match.
HOPELESS = 0.02
HOPEFUL = 0.5


def _okey_finish(option: Option) -> float:
    return option.features[OKEY_FINISH_BY_DRAW]


class OpenTurn:
    """Before the draw, `position` has the discard on offer, and every plan begins by taking it."""

    def __init__(self, view: View, position: Position, game: OpenGame) -> None:
        self.view, self.game, self.seat, self.held = view, game, position.seat, position
        offer = view.on_offer
        self.position = position._replace(rack=(*view.rack, offer)) if offer else position
        self.owed = offer if offer and game.must_use_taken else view.owed
        self.appraisal = Appraisal(view, self.position)

    def choose(self) -> Move:
        return (self.settled() or self.moves(self.appraisal.best(self.options)))[0]

    def moves(self, option: Option) -> Moves:
        return self._playing(option.plan, option.discard) if option.discard else (Draw(self.seat),)

    def _playing(self, plan: Plan, discard: Tile) -> Moves:
        return (Take(self.seat),) * (not self.view.drawn) + (*plan.moves, Discard(self.seat, discard))

    def settled(self) -> Moves | None:
        """The next moves, where there are no options to weigh."""
        view, seat, position = self.view, self.seat, self.position
        if not view.drawn:
            if not view.can_take:
                return (Draw(seat),)
            allowed = view.closed_finish
            if view.on_offer == view.okey or (allowed and Rack(position.rack, view.okey).finish(*allowed)):
                return (Take(seat),)
        elif finish := view.best_finish:
            return (FinishClosed(seat, finish.discard),)
        elif view.owed and not self._plans:
            return (find_use(position, view.owed) or (PutBack(seat),))[:1]
        if finishes := [plan for plan in self._plans if len(plan.position.rack) == 1]:
            plan = max(finishes, key=self.appraisal.of_finish)
            return self._holding_out(plan) or self._playing(plan, plan.position.rack[0])
        return None if view.stock else self._playing(*self._cheapest_end())

    @cached_property
    def _plans(self) -> list[Plan]:
        return [plan for plan in plans(self.position) if not self.owed or self._uses(plan, self.owed)]

    def _uses(self, plan: Plan, tile: Tile) -> bool:
        return plan.position.rack.count(tile) < self.position.rack.count(tile)

    def _holding_out(self, finish: Plan) -> Moves | None:
        """Where this finish would lose the match and an okey thrown would win it, the best try for that."""
        (_, now), (_, doubled) = (
            self.appraisal.of_finish(finish),
            self.appraisal.of_finish(finish, by_okey=True),
        )
        if now >= HOPELESS or doubled < HOPEFUL or self.view.stock < len(SEATS):
            return None
        tries = [option for option in self._laying() if not option.penalty]
        best = max(tries, key=_okey_finish, default=None)
        return self.moves(best) if best and _okey_finish(best) else None

    def _cheapest_end(self) -> tuple[Plan, Tile]:
        """The stock is gone, so all that counts is what the table's own scoring makes of the turn."""
        view, side = self.view, self.game.side_of(self.seat)

        def cost(plan: Plan, discard: Tile, penalty: int) -> tuple[int, int]:
            rack = without(plan.position.rack, (discard,))
            hand = Hand(0, view.indicator, view.okey, (rack,), (), Turn(0), opened=(plan.position.opening,))
            points = penalty + sum(line.points for line in self.game.rack_lines(hand, 0, None))
            for seat, line in scores_of(view, self.position, plan):
                points += line.points if seat in side else -line.points // len(self.game.sides[1:])
            return points, plan.points_left - number_of(discard, view.okey)

        found = [*self._plans, Plan((), self.position)]
        ends = [(plan, *end) for plan in found for end in self._discards(plan.position).items()]
        return min(ends, key=lambda end: cost(*end))[:2]

    def _discards(self, position: Position) -> dict[Tile, int]:
        """The tiles worth throwing, each with its penalty."""
        okey, penalty = position.okey, self.game.discard_penalty
        real = sorted(set(position.rack) - {okey})
        costly = playable_tiles(position.melds, okey) if penalty else set()
        free = [tile for tile in real if tile not in costly]
        return dict.fromkeys(free, 0) or dict.fromkeys(real or [okey], penalty)

    def _aftermath(self, position: Position) -> tuple[Aftermath, int]:
        """Also the faces that the seat before would not throw."""
        aftermath = Aftermath(self.view, self.game, position, self.appraisal.odds)
        is_wary = self.game.discard_penalty or self.view.opened[seat_before(position.seat)]
        return aftermath, aftermath.fits if is_wary else 0

    @cached_property
    def options(self) -> list[Option]:
        """Taking a tile only to throw it is no turn at all."""
        found, offer = list(self._laying()), self.view.on_offer
        if not self.owed and self.position.opening is None:
            found += self._waiting()
        if offer is None:
            return found
        return [
            self._drawing(),
            *(way for way in found if way.discard != offer or self._uses(way.plan, offer)),
        ]

    def _drawing(self) -> Option:
        position, odds = self.held, self.appraisal.odds
        aftermath, withheld = self._aftermath(position)
        if position.opening is None:
            return self._shut(Waiting(position, odds, withheld, self.view.stock), aftermath, None, 0)
        of_rack = Shedding(position, odds, withheld).features(position.rack)
        return Option(Plan((), position), None, aftermath.features(None) + of_rack)

    def _laying(self) -> Iterator[Option]:
        for plan in shortlist(plan for plan in self._plans if len(plan.position.rack) > 1):
            aftermath, withheld = self._aftermath(plan.position)
            shedding = Shedding(plan.position, self.appraisal.odds, withheld)
            for tile, penalty in self._discards(plan.position).items():
                of_rack = shedding.features(without(plan.position.rack, (tile,)))
                yield Option(plan, tile, aftermath.features(tile) + of_rack, penalty)

    def _waiting(self) -> Iterator[Option]:
        """A meld is broken only if few tiles are loose, or for the sake of pairs."""
        position = self.position
        rack, (aftermath, withheld) = position.rack, self._aftermath(position)
        waiting = Waiting(position, self.appraisal.odds, withheld, self.view.stock)
        discards = self._discards(position)
        loose = discards.keys() & waiting.whole.loose
        nearly_pairs = len(most_pairs(rack, position.okey, position.twin)) >= position.bar.pairs - 1
        for tile, penalty in discards.items():
            if tile in loose or len(loose) < 2 or (nearly_pairs and rack.count(tile) == 1):
                yield self._shut(waiting, aftermath, tile, penalty)

    def _shut(self, waiting: Waiting, aftermath: Aftermath, discard: Tile | None, penalty: int) -> Option:
        least = big_points(self.view.rules)
        features = aftermath.features(discard) + waiting.features(discard)
        big_chance = waiting.big_chance(discard, least) if least and self.view.stock >= len(SEATS) else 0.0
        return Option(Plan((), waiting.position), discard, features, penalty, big_chance)
