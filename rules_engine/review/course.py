"""One hand of a record, move by move."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ..deal import Deal
from ..match import begin_hand, new_match
from ..moves import Move, parse_move
from ..play import apply
from ..rules import Rules
from ..state import State, Step


class Course(NamedTuple):
    """`steps[0]` is the deal, and `moves[i]` leads from `steps[i]` to `steps[i + 1]`."""

    steps: tuple[Step, ...]
    moves: tuple[Move, ...]

    @property
    def end(self) -> State:
        return self.steps[-1].state


def courses(record: Mapping[str, Any]) -> Iterator[Course]:
    """Each hand in turn, of a record that is known to hold."""
    state = new_match(Rules.from_dict(record["rules"]))
    for hand in record["hands"]:
        moves = tuple(map(parse_move, hand["moves"]))
        steps = [begin_hand(state, Deal.from_dict(hand))]
        for move in moves:
            steps.append(apply(steps[-1].state, move))
        state = steps[-1].state
        yield Course(tuple(steps), moves)


def course_of(record: Mapping[str, Any], hand: int) -> Course:
    return next(course for number, course in enumerate(courses(record)) if number == hand)
