"""Which plan to play and what to discard after it: the chance to finish against the points left at risk."""

from collections.abc import Iterator
from typing import NamedTuple

from ...distance import route_out
from ...melds import playable_tiles
from ...position import Position
from ...solver.pieces import CELL
from ...tiles import Tile, face_of, number_of
from .chances import Wins, wins_by_discard
from .futures import FUTURES
from .outlook import Outlook
from .plans import Plan

SLACK = 1
SHORTLIST = 2
LEAST_CHANCE = 0.02
# The share of a rack's points that is still there after each further turn.
LINGERING = 0.8
# How much of a later okey finish is counted on, as waiting for it has risks of its own.
GREED = 0.4
# What each point on a rising bar is worth, for each seat that must still reach it.
RAISING = 0.25


class Choice(NamedTuple):
    worth: float
    plan: Plan
    discard: Tile


def _points(plan: Plan) -> int:
    okey = plan.position.okey
    return sum(number_of(tile, okey) for tile in plan.position.rack if tile != okey)


def shortlist(plans: list[Plan]) -> list[Plan]:
    """By kind of opening and okeys kept, the plans that leave fewest tiles or points, or open highest."""
    kinds: dict[tuple[bool, int], list[Plan]] = {}
    for plan in sorted(plans, key=lambda plan: (len(plan.position.rack), _points(plan))):
        position = plan.position
        kinds.setdefault((position.may_lay_melds, position.rack.count(position.okey)), []).append(plan)
    found: list[Plan] = []
    for alike in kinds.values():
        fewest, lightest = len(alike[0].position.rack), min(alike, key=_points)
        best = [plan for plan in alike[:SHORTLIST] if len(plan.position.rack) == fewest]
        found += dict.fromkeys([*best, lightest, max(alike, key=lambda plan: plan.opening_points)])
    return found


def best_choice(outlook: Outlook, plans: list[Plan]) -> Choice:
    raising = RAISING * outlook.rivals_for_the_bar * (outlook.view.opened[outlook.seat] is None)
    choices = (choice for plan in plans for choice in _choices(outlook, plan))
    return max(choices, key=lambda choice: choice.worth + raising * choice.plan.opening_points)


def _choices(outlook: Outlook, plan: Plan) -> Iterator[Choice]:
    position, game = plan.position, outlook.view.rules.game
    rack, okey, by_pairs = position.rack, position.okey, not position.may_lay_melds
    finishing = outlook.finishing + outlook.doubling * by_pairs
    doubling = outlook.doubling * (1 + by_pairs)
    if len(rack) == 1:
        yield Choice(finishing + doubling * (rack[0] == okey), plan, rack[0])
        return
    wins, okeys = wins_out(outlook, position), rack.count(okey)
    by_turn = outlook.exposure(lambda costs: costs.pairs_point if by_pairs else costs.point)
    later = sum(risk * LINGERING**turn for turn, risk in enumerate(by_turn) if turn)
    okey_risk = outlook.exposure(lambda costs: costs.okey, doubling=1.0)[0]
    playable, bait = playable_tiles(position.melds, okey), outlook.okey_bait(position.melds)
    for tile in sorted(set(rack) - {okey}) or [okey]:
        won = wins.get(CELL[face_of(tile, okey)], Wins())
        chance = won.any.bit_count() / FUTURES
        worth = chance * finishing + GREED * doubling * won.with_okey.bit_count() / FUTURES
        unfinished = 1 - chance / max(outlook.turns[0], chance, 1 / FUTURES)
        worth -= (_points(plan) - number_of(tile, okey)) * (by_turn[0] + later * unfinished)
        worth -= okeys * okey_risk + bait + outlook.discard_cost(tile)
        yield Choice(worth - game.discard_penalty * (tile == okey or tile in playable), plan, tile)


def wins_out(outlook: Outlook, position: Position) -> dict[int, Wins]:
    """The futures in which an opened rack goes out, by the cell of the tile discarded."""
    rack, okey = position.rack, position.okey
    turns = sum(chance > LEAST_CHANCE for chance in outlook.turns)
    if not turns:
        return {}
    route = route_out(position, len(rack) - 1)
    grid, okeys = route.grid(rack, okey), rack.count(okey)
    holes = route.holes(grid)
    if holes is None or holes - okeys > turns:
        return {}
    return wins_by_discard(route, grid, okeys, min(holes + SLACK, turns + okeys), outlook.futures)
