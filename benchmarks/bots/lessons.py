"""Hands that the engine plays for the trainer. Hard goes for the points of the hand, and sometimes strays."""

from collections.abc import Iterator
from math import log
from random import Random
from typing import NamedTuple

from rules_engine import Rules, State, apply, begin_hand, choose_move, deal_hand, new_match, view
from rules_engine.bots.hard.appraisal import Option
from rules_engine.bots.hard.open_turn import OpenTurn
from rules_engine.bots.hard.outcomes import OUTCOMES, from_seat, outcome_of
from rules_engine.bots.hard.prospects import lead
from rules_engine.bots.hard.weights import POINTS
from rules_engine.moves import SEATS

# The share of choices that stray, and the noise in points on each plan and on each discard when one does.
STRAYING = 0.25
PLAN_NOISE = 12
DISCARD_NOISE = 3
# The share of hands with the other setting of the rising bar, as a room may have.
OTHER_BAR = 0.1


class Lesson(NamedTuple):
    """One choice, with the features of two options. The seat's next is the next lesson.

    `reward` is the lead gained from the end of this turn to the end of the next, or of the hand.
    """

    played: list[float]
    best: list[float]
    reward: float
    is_last: bool
    outcome: int


def _choice(turn: OpenTurn, random: Random) -> tuple[Option, Option]:
    """The option to play, and the best."""
    valued = [(turn.appraisal.lead(option) - option.penalty, option) for option in turn.options]
    _, best = max(valued, key=lambda each: each[0])
    if random.random() > STRAYING:
        return best, best

    def noise() -> float:
        return -log(random.expovariate(1))

    of_plan = {id(option.plan.position): PLAN_NOISE * noise() for option in turn.options}
    _, played = max(
        (each for each in valued if each[1].penalty == best.penalty),
        key=lambda each: each[0] + of_plan[id(each[1].plan.position)] + DISCARD_NOISE * noise(),
    )
    return played, best


def play_hand(preset: str, hards: int, seed: str) -> Iterator[Lesson]:
    """So many seats are Hard's, and the rest are Medium's."""
    random = Random(seed)
    rising = Rules(preset)["rising"] != (random.random() < OTHER_BAR)
    rules = Rules.from_dict({"preset": preset, "rising": rising})
    state = begin_hand(new_match(rules), deal_hand(rules, random.randbytes(32), [""] * len(SEATS), 0)).state
    choices: dict[int, list[tuple[list[float], list[float], State]]] = {
        seat: [] for seat in random.sample(SEATS, hards)
    }
    while (seat := state.turn) is not None:
        seen = view(state, seat)
        if seat not in choices:
            state = apply(state, choose_move(seen, "medium", random.getrandbits(32))).state
            continue
        turn, options = OpenTurn(seen, seen.position, rules.game), None
        if not (moves := turn.settled()):
            options = _choice(turn, random)
            moves = turn.moves(options[0])
        for move in moves:
            state = apply(state, move).state
        if options:
            played, best = (turn.appraisal.table + option.features for option in options)
            choices[seat].append((played, best, state))
    for seat, made in choices.items():
        outcome = OUTCOMES.index(outcome_of(state, seat))
        leads = [lead(rules.game, from_seat(seat, each.totals)) for *_, each in (*made, (state,))]
        for number, (played, best, _) in enumerate(made, 1):
            reward = (leads[number] - leads[number - 1]) / POINTS
            yield Lesson(played, best, reward, number == len(made), outcome)
