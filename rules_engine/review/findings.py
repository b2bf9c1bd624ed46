"""Judging one seat's turns. The judge is handed views and moves, so it knows only what the seat knew."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import groupby, pairwise
from typing import NamedTuple

from ..distance import Distance, distances_after_discards
from ..fields import Json
from ..house_rules import big_opening, putting_back
from ..melds import Kind, read_meld
from ..moves import Discard, Lay, Move, PutBack
from ..scoring import Reason
from ..tiles import Tile
from ..uses import find_use
from ..views import View, view
from .chances import (
    Plan,
    advised_move,
    best_discard,
    is_last_turn,
    points_after,
    way_to_finish,
    way_to_open,
    way_to_open_big,
)
from .course import Course
from .rehearsal import without_penalty

# At one distance, a discard is faulted only if another leaves this many more helping tiles, and this share.
FEWEST_MORE = 4
LEAST_RATIO = 1.5
# In a last turn, only if another saves this many points.
FEWEST_POINTS = 5


class Fault(StrEnum):
    MISSED_FINISH = "missed_finish"
    MISSED_OPENING = "missed_opening"
    MISSED_BONUS = "missed_bonus"
    NEEDLESS_PENALTY = "needless_penalty"
    WEAK_DISCARD = "weak_discard"


class Choice(NamedTuple):
    """A move, its number in the hand, and the view on which it was made."""

    number: int
    seen: View
    move: Move


@dataclass(frozen=True, slots=True)
class Finding:
    """`better` is legal from the position of `choice`. `facts` are the figures behind the reason."""

    fault: Fault
    choice: Choice
    better: Plan
    facts: Json = field(default_factory=dict)

    def to_dict(self) -> Json:
        return {
            "fault": self.fault.value,
            "hand": self.choice.seen.hand,
            "move": self.choice.number,
            "okey": self.choice.seen.okey,
            "played": self.choice.move.to_dict(),
            "better": [move.to_dict() for move in self.better],
            **self.facts,
        }


def review_hand(course: Course, seat: int, not_chosen: Container[int] = ()) -> list[Finding]:
    """`not_chosen` numbers the moves that the clock or a bot made. Turns that hold one are passed over."""
    findings: list[Finding] = []
    for mover, group in groupby(enumerate(course.moves), key=lambda numbered: numbered[1].seat):
        moves = list(group)
        is_whole = course.steps[moves[-1][0] + 1].state.turn != seat
        if mover == seat and is_whole and not any(number in not_chosen for number, _ in moves):
            turn = [Choice(number, view(course.steps[number].state, seat), move) for number, move in moves]
            findings += sorted(_review_turn(turn, seat), key=lambda finding: finding.choice.number)
    return findings


def _review_turn(turn: Sequence[Choice], seat: int) -> Iterator[Finding]:
    yield from _short_openings(turn, seat)
    yield from _costly_put_back(turn)
    last = turn[-1]
    if not isinstance(last.move, Discard) or len(last.seen.rack) == 1:
        return
    missed = _missed_finish(turn, seat) or _missed_opening(turn, seat)
    if missed:
        yield missed
    yield from _missed_bonus(turn, seat)
    if last.move.tile in last.seen.costly:
        yield from _costly_discard(last, last.move)
    elif not missed:
        yield from (_heavy_rack if is_last_turn(last.seen) else _weak_discard)(last, last.move)


def _missed_finish(turn: Sequence[Choice], seat: int) -> Finding | None:
    """It is placed at the last moment at which the finish was still there."""
    for choice in reversed(turn):
        if plan := way_to_finish(choice.seen, seat):
            # A finish can lose an open match, and what a hint would have advised is no fault.
            if choice.seen.bar and choice.move == advised_move(choice.seen):
                return None
            return Finding(Fault.MISSED_FINISH, choice, plan, _on_offer(choice.seen))
    return None


def _missed_opening(turn: Sequence[Choice], seat: int) -> Finding | None:
    if turn[-1].seen.opened[seat]:
        return None
    for choice in reversed(turn):
        seen = choice.seen
        # Waiting can pay, and what a hint would have advised is no fault.
        if seen.bar and (plan := way_to_open(seen, seat)) and choice.move != advised_move(seen):
            lay = next(move for move in plan if isinstance(move, Lay))
            is_pairs = lay.melds[0].kind is Kind.PAIR
            value = len(lay.melds) if is_pairs else _points(lay, seen)
            facts = {"by_pairs": is_pairs, "value": value, "bar": seen.bar[is_pairs]}
            return Finding(Fault.MISSED_OPENING, choice, plan, facts | _on_offer(seen))
    return None


def _missed_bonus(turn: Sequence[Choice], seat: int) -> Iterator[Finding]:
    made = turn[-1].seen.opened[seat]
    if made is None or turn[0].seen.opened[seat] or big_opening(turn[0].seen.rules, made):
        return
    choice = next(choice for choice in reversed(turn) if not choice.seen.opened[seat])
    seen = choice.seen
    if seen.position and (plan := way_to_open_big(seen, seat)) and choice.move != advised_move(seen):
        lay = next(move for move in plan if isinstance(move, Lay))
        if (best := seen.position.after(lay).opening) and (line := big_opening(seen.rules, best)):
            facts = {"by_pairs": best.is_pairs, "value": best.value, "points": line.points}
            yield Finding(Fault.MISSED_BONUS, choice, plan, facts)


def _costly_put_back(turn: Sequence[Choice]) -> Iterator[Finding]:
    """It is placed at the last moment at which the taken tile still had a use."""
    line = putting_back(turn[0].seen.rules)
    if line and any(isinstance(choice.move, PutBack) for choice in turn):
        for choice in reversed(turn):
            seen = choice.seen
            if seen.owed and seen.position and (use := find_use(seen.position, seen.owed)):
                facts = {"reason": line.reason.value, "points": line.points}
                yield Finding(Fault.NEEDLESS_PENALTY, choice, use, facts)
                return


def _on_offer(seen: View) -> Json:
    return {"on_offer": seen.on_offer}


def _points(lay: Lay, seen: View) -> int:
    return sum(read_meld(kind, tiles, seen.okey).points for kind, tiles in lay.melds)


def _short_openings(turn: Sequence[Choice], seat: int) -> Iterator[Finding]:
    """The first of the turn only, as nothing limits their number."""
    for choice, following in pairwise(turn):
        seen = choice.seen
        if isinstance(choice.move, Lay) and seen.bar and not following.seen.opened[seat]:
            facts = {
                "reason": Reason.SHORT_OPENING.value,
                "points": seen.rules.game.short_opening_penalty,
                "value": _points(choice.move, seen),
                "bar": seen.bar.points,
            }
            yield Finding(Fault.NEEDLESS_PENALTY, choice, _instead_of_falling_short(seen, seat), facts)
            return


def _instead_of_falling_short(seen: View, seat: int) -> Plan:
    if seen.owed and seen.position:
        return find_use(seen.position, seen.owed) or (PutBack(seat),)
    return way_to_open(seen, seat) or (
        Discard(seat, best_discard(seen, seat, distances_after_discards(seen))),
    )


def _costly_discard(choice: Choice, move: Discard) -> Iterator[Finding]:
    seen, seat = choice.seen, move.seat
    tile = best_discard(seen, seat, distances_after_discards(seen))
    better: Plan | None = None if tile in seen.costly else (Discard(seat, tile),)
    if seen.opened[seat] or not better:
        better = without_penalty(seen, seat) or better
    if better:
        reason = Reason.OKEY_DISCARD if move.tile == seen.okey else Reason.PLAYABLE_DISCARD
        facts = {"reason": reason.value, "points": seen.rules.game.discard_penalty}
        yield Finding(Fault.NEEDLESS_PENALTY, choice, better, facts)


def _no_riskier(seen: View, thrown: Tile) -> dict[Tile, Distance]:
    """The discards to compare with. Throwing low, so as to feed the next seat less, is no fault."""

    def risk(tile: Tile) -> int:
        return line.points if (line := seen.feeds(tile)) else 0

    return {tile: left for tile, left in distances_after_discards(seen).items() if risk(tile) <= risk(thrown)}


def _weak_discard(choice: Choice, move: Discard) -> Iterator[Finding]:
    left = _no_riskier(choice.seen, move.tile)
    tile = best_discard(choice.seen, move.seat, left)
    best, chosen = left[tile], left[move.tile]
    helps_more = best.live >= max(chosen.live + FEWEST_MORE, chosen.live * LEAST_RATIO)
    is_weaker = best.draws < chosen.draws or (best.draws == chosen.draws and helps_more)
    # Hard weighs more than the distance, and what a hint would have advised is no fault.
    if is_weaker and move != advised_move(choice.seen):
        facts = {"best": outlook(best), "chosen": outlook(chosen)}
        yield Finding(Fault.WEAK_DISCARD, choice, (Discard(move.seat, tile),), facts)


def _heavy_rack(choice: Choice, move: Discard) -> Iterator[Finding]:
    seen, seat = choice.seen, move.seat
    tile = best_discard(seen, seat, _no_riskier(seen, move.tile))
    saved = points_after(seen, seat, move.tile) - points_after(seen, seat, tile)
    if saved >= FEWEST_POINTS and move != advised_move(seen):
        yield Finding(Fault.WEAK_DISCARD, choice, (Discard(seat, tile),), {"points": saved})


def outlook(found: Distance) -> Json:
    return {
        "goal": found.goal.value,
        "draws": found.draws,
        "live": found.live,
        "helping": list(found.helping),
    }
