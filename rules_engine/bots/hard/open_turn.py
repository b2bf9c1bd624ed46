"""Hard in the open games. It plans the whole turn, plays the plan's first move, and then plans again."""

from functools import cached_property

from ...game import OpenGame
from ...moves import Discard, Draw, FinishClosed, Move, PutBack, Take
from ...position import Position
from ...tiles import Tile
from ...uses import find_use
from ...views import View
from .. import medium
from .going_out import Choice, best_choice, shortlist
from .opening import Prospects
from .outlook import Outlook
from .plans import Plan, plans

# What a seat expects to score if it waits, and then opens with runs and sets.
LATE_OPENING = -10.0
# The share of the chance to open so that is counted on, and the cost of letting others lay pairs.
WAITING = 0.7
PAIRS_HELP_OTHERS = 10.0


class OpenTurn:
    def __init__(self, view: View, position: Position, game: OpenGame) -> None:
        self.view, self.position, self.game = view, position, game

    @cached_property
    def outlook(self) -> Outlook:
        return Outlook(self.view, self.position.seat, self.game)

    def choose(self) -> Move:
        view, position, seat = self.view, self.position, self.position.seat
        if not view.drawn:
            return Take(seat) if view.on_offer and self._takes(view.on_offer) else Draw(seat)
        if finish := view.best_finish:
            return FinishClosed(seat, finish.discard)
        found = _plans_using(view.owed, position)
        if view.owed and not found:
            return (find_use(position, view.owed) or (PutBack(seat),))[0]
        if not found:
            return Discard(seat, Prospects(self.outlook, position).best().discard)
        if position.opening and len(found) == 1 and found[0].moves:
            return found[0].moves[0]
        choice = best_choice(self.outlook, found)
        if not view.owed and _opens_with_pairs(position, choice.plan):
            waiting = Prospects(self.outlook, position).best()
            if self._waiting_beats(choice, waiting.by_melds):
                return Discard(seat, waiting.discard)
        return choice.plan.moves[0] if choice.plan.moves else Discard(seat, choice.discard)

    def _waiting_beats(self, pairs: Choice, by_melds: float) -> bool:
        """An opening with pairs doubles the rack and lets others lay theirs, and it will keep for a turn."""
        outlook = self.outlook
        worth = pairs.worth - PAIRS_HELP_OTHERS * (not self.position.pairs_are_open)
        chance = by_melds * WAITING
        return (
            outlook.turns[0] * (chance * LATE_OPENING + (1 - chance) * worth) - outlook.never_opening[0]
            > worth
        )

    def _takes(self, tile: Tile) -> bool:
        view = self.view
        if not view.can_take:
            return False
        position = self.position._replace(rack=(*view.rack, tile))
        if position.opening or not self.game.must_use_taken:
            return medium.wants_discard(view)
        found = _plans_using(tile, position)
        if not found or not all(_opens_with_pairs(position, plan) for plan in found):
            return True
        by_melds = Prospects(self.outlook, self.position).best().by_melds
        return not self._waiting_beats(best_choice(self.outlook, found), by_melds * WAITING)


def _plans_using(owed: Tile | None, position: Position) -> list[Plan]:
    found = plans(position)
    if owed:
        found = [plan for plan in found if plan.position.rack.count(owed) < position.rack.count(owed)]
    return shortlist(found)


def _opens_with_pairs(position: Position, plan: Plan) -> bool:
    return position.opening is None and not plan.position.may_lay_melds and len(plan.position.rack) > 1
