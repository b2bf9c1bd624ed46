"""The house rules: each is an option, and one function that says what it does at a table.

Moves, bots, hints and score sheets all ask here. A rule that is off, or is not of the game, answers with
nothing. The one rule of partners alone, `rising_partner`, is in that game's file.
"""

from collections.abc import Iterable

from .options import Option, Options
from .scoring import Doubling, Line, Reason, Scores
from .state import Opening, seat_before
from .tiles import Tile

PENALTY = 101
FEEDING_FACTOR = 10
BIG_PAIRS = 7
MOST_ADDED = 2
DOUBLING_COLOURS = "RK"

HOUSE_RULE = Option(False, is_house_rule=True)
OF_101 = {
    "feed_penalty": HOUSE_RULE,
    "swap_penalty": HOUSE_RULE,
    "big_opening": Option(0, 102, 300, (150, 151), is_house_rule=True),
    "put_back_penalty": HOUSE_RULE,
    "add_limit": HOUSE_RULE,
    "twin_pair": HOUSE_RULE,
}
OF_CLOSED_GAMES = {"colours": HOUSE_RULE}


def feeding(rules: Options, number: int, is_pairs: bool) -> Line | None:
    """What the thrower of a tile of this number pays, if the next seat takes it and opens."""
    if not rules.get("feed_penalty"):
        return None
    return Line(Reason.FED, number * FEEDING_FACTOR, (Doubling.FED_PAIRS,) * is_pairs)


def big_points(rules: Options) -> int | None:
    """The least that makes an opening of runs and sets a big one."""
    return rules.get("big_opening") or None


def big_opening(rules: Options, opening: Opening) -> Line | None:
    least = big_points(rules)
    if least and opening.value >= (BIG_PAIRS if opening.is_pairs else least):
        return Line(Reason.BIG_OPENING, -PENALTY)
    return None


def opening_scores(rules: Options, seat: int, opening: Opening, taken: int | None) -> Scores:
    """What an opening brings. `taken` is the number of the discard taken in its turn, if one was."""
    fed = None if taken is None else feeding(rules, taken, opening.is_pairs)
    lines = ((seat_before(seat), fed), (seat, big_opening(rules, opening)))
    return [(scorer, line) for scorer, line in lines if line]


def okey_lost(rules: Options) -> Line | None:
    """What one okey costs the seat that put it on the table, if an opponent swaps it out."""
    return Line(Reason.OKEY_SWAPPED, PENALTY) if rules.get("swap_penalty") else None


def swap_scores(rules: Options, seat: int, okey_seats: Iterable[int]) -> Scores:
    """What is paid when `seat` swaps out the okeys that these seats put on the table."""
    line = okey_lost(rules)
    return [(loser, line) for loser in okey_seats if line and loser not in rules.side_of(seat)]


def putting_back(rules: Options) -> Line | None:
    return Line(Reason.PUT_BACK, PENALTY) if rules.get("put_back_penalty") else None


def add_limit(rules: Options) -> int | None:
    """The most tiles that one end of one run takes in a turn."""
    return MOST_ADDED if rules.get("add_limit") else None


def twin(rules: Options, indicator: Tile) -> Tile | None:
    """The tile that makes a pair with any other."""
    return indicator if rules.get("twin_pair") else None


def colour_doublings(rules: Options, indicator: Tile) -> tuple[Doubling, ...]:
    """What the indicator does to the points lost to a show or a finish."""
    return (Doubling.COLOUR,) if rules.get("colours") and indicator[0] in DOUBLING_COLOURS else ()
