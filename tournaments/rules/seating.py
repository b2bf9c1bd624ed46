"""Who sits with whom, and in which seat. No database: entrants are ids, best first.

A round starts from the ideal plan for its format. Entrants who have met are then parted by swaps, the nearest
table first. Where no swap helps, the search takes the least harmful one and bars its undoing for a few steps
(a tabu search), and keeps the best plan that it saw. Its effort is counted in swaps tried, not in seconds, so
the same standings always give the same tables.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

MOST_TRIES = 120_000
MOST_STEPS_WITHOUT_GAIN = 150
MOST_TRIED_ALONE = 4

Plan = list[list[int]]


class History:
    """Who has met whom how often, who has had which seat, and who has played only bots."""

    def __init__(self) -> None:
        self.met: defaultdict[int, Counter[int]] = defaultdict(Counter)
        self.seats: defaultdict[int, Counter[int]] = defaultdict(Counter)
        self.alone: Counter[int] = Counter()

    def add(self, table: Sequence[int | None]) -> None:
        """Note a table, given in seat order with None for a bot."""
        for seat, entrant in enumerate(table):
            if entrant is not None:
                self.seats[entrant][seat] += 1
                self.alone[entrant] += table.count(None) == len(table) - 1
                self.met[entrant].update(each for each in table if each is not None and each != entrant)

    def due_for_bots(self, order: Sequence[int]) -> list[int]:
        """Those who have been alone with bots least often."""
        least = min(self.alone[each] for each in order)
        return [each for each in order if self.alone[each] == least]

    def meetings(self, entrant: int, others: Sequence[int], *, but: int | None = None) -> int:
        met = self.met[entrant]
        return sum([met[other] for other in others if other in met and other != but])

    def repeats(self, plan: Plan) -> int:
        return sum(self.met[one][other] for table in plan for one, other in combinations(table, 2))


def swiss(order: Sequence[int], sides: int, history: History, lots: random.Random) -> Plan:
    """Tables by standing, with the fewest repeat meetings. Bots go to the lowest tables."""
    if len(order) > 1 and _sizes(len(order), sides)[-1] == 1:
        return _with_one_alone(order, sides, history, lots)
    waiting, plan = list(order), []
    for size in _sizes(len(order), sides):
        table = [waiting.pop(0)]
        while len(table) < size:
            table.append(waiting.pop(_first_stranger(waiting, table, history)))
        plan.append(table)
    plan = _part(plan, history, lots)
    standing = {entrant: place for place, entrant in enumerate(order)}
    _draw_together(plan, history, standing)
    return sorted(plan, key=lambda table: min(standing[each] for each in table))


def knockout(order: Sequence[int], sides: int, history: History, lots: random.Random) -> Plan:
    """The best are dealt to different tables, back and forth, and it is they who get the bots."""
    sizes = _sizes(len(order), sides)[::-1]
    if len(order) > 1 and sizes[0] == 1:
        alone = history.due_for_bots(order)[0]
        return [[alone], *knockout([each for each in order if each != alone], sides, history, lots)]
    plan: Plan = [[] for _size in sizes]
    waiting = iter(order)
    for row in range(sides):
        for number in range(len(plan))[:: -1 if row % 2 else 1]:
            if row < sizes[number]:
                plan[number].append(next(waiting))
    return _part(plan, history, lots)


def byes(order: Sequence[int], sides: int, history: History) -> list[int]:
    """Who sits out where no bot can fill a table: those who have played most, and of them the lowest."""
    by_rounds_played = sorted(order, key=lambda each: history.seats[each].total())
    return by_rounds_played[::-1][: len(order) % sides]


def in_seat_order(
    table: Sequence[int], sides: int, history: History, lots: random.Random
) -> list[int | None]:
    """Seat 0, which starts, goes to whoever has had it least, and likewise each seat after it."""
    sitters: list[int | None] = [*table, *[None] * (sides - len(table))]
    lots.shuffle(sitters)

    def times_had(seating: tuple[int | None, ...]) -> list[int]:
        had = [None if each is None else history.seats[each][seat] for seat, each in enumerate(seating)]
        # A bot takes a seat rather than a player who has had it, but not from one who has not.
        return [1 if times is None else 2 * times for times in had]

    return list(min(permutations(sitters), key=times_had))


def _with_one_alone(order: Sequence[int], sides: int, history: History, lots: random.Random) -> Plan:
    """The table of bots goes to the lowest whose turn it is, or to one just above if that saves a repeat."""
    plans = []
    for alone in history.due_for_bots(order)[::-1][:MOST_TRIED_ALONE]:
        plans.append([*swiss([each for each in order if each != alone], sides, history, lots), [alone]])
        if not history.repeats(plans[-1]):
            break
    return min(plans, key=history.repeats)


def _sizes(entrants: int, sides: int) -> list[int]:
    """As few tables as will do, the fullest first, none with two bots more than another."""
    tables = -(-entrants // sides)
    return [entrants // tables + (number < entrants % tables) for number in range(tables)]


def _first_stranger(waiting: list[int], table: list[int], history: History) -> int:
    return next((at for at, each in enumerate(waiting) if not history.meetings(each, table)), 0)


def _part(plan: Plan, history: History, lots: random.Random) -> Plan:
    best, fewest = [list(table) for table in plan], history.repeats(plan)
    repeats, tries, step, last_gain = fewest, 0, 0, 0
    barred_until: dict[int, int] = {}
    while fewest and tries < MOST_TRIES and step - last_gain < MOST_STEPS_WITHOUT_GAIN:
        step += 1
        choice = None
        for here, one, there, other in _swaps(plan, history, lots):
            tries += 1
            change = _change(history, plan[here], one, plan[there], other)
            is_barred = max(barred_until.get(one, 0), barred_until.get(other, 0)) > step
            if is_barred and repeats + change >= fewest:
                continue
            if choice is None or change < choice[0]:
                choice = change, here, one, there, other
            if change < 0 or tries >= MOST_TRIES:
                break
        if choice is None:
            continue
        change, here, one, there, other = choice
        _swap(plan[here], one, plan[there], other)
        barred_until[one] = barred_until[other] = step + lots.randint(2, 4)
        repeats += change
        if repeats < fewest:
            best, fewest, last_gain = [list(table) for table in plan], repeats, step
    return best


def _swaps(plan: Plan, history: History, lots: random.Random) -> Iterator[tuple[int, int, int, int]]:
    """Each swap that moves somebody away from an earlier opponent, over the shortest distance first."""
    troubled = [
        (at, each) for at, table in enumerate(plan) for each in table if history.meetings(each, table)
    ]
    lots.shuffle(troubled)
    for distance in range(1, len(plan)):
        for here, one in troubled:
            for there in (here + distance, here - distance):
                if 0 <= there < len(plan):
                    yield from ((here, one, there, other) for other in plan[there])


def _draw_together(plan: Plan, history: History, standing: dict[int, int]) -> None:
    """Move the better-placed up a table wherever that brings no repeat meeting back."""
    has_moved = True
    while has_moved:
        has_moved = False
        for number, upper in enumerate(plan):
            for lower in plan[number + 1 : number + 3]:
                for one, other in ((one, other) for one in upper for other in lower):
                    if standing[other] < standing[one] and _change(history, upper, one, lower, other) <= 0:
                        _swap(upper, one, lower, other)
                        has_moved = True
                        break


def _change(history: History, here: list[int], one: int, there: list[int], other: int) -> int:
    """How many more repeat meetings there would be if the two changed tables."""
    after = history.meetings(one, there, but=other) + history.meetings(other, here, but=one)
    return after - history.meetings(one, here) - history.meetings(other, there)


def _swap(here: list[int], one: int, there: list[int], other: int) -> None:
    here[here.index(one)], there[there.index(other)] = other, one
