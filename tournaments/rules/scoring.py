"""The published rules of scoring: points at a table, the standings, and the lot. No database."""

import hmac
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from math import lcm

POINTS = (3, 2, 1, 0)


@dataclass(frozen=True, slots=True)
class Result:
    """One side of a table. `entrant` is None for a bot, and `total` is None while the match is on."""

    entrant: int | None
    total: int | None = None
    has_forfeited: bool = False
    lot: str = ""


@dataclass(frozen=True, slots=True)
class Sheet:
    """A table's results, in seat order."""

    round: int
    results: Sequence[Result]
    is_decisive: bool = False
    # False of the final after Swiss rounds, which ranks its own players and leaves the others' order alone.
    gives_points: bool = True

    @property
    def is_finished(self) -> bool:
        return self.results[0].total is not None

    @property
    def is_bye(self) -> bool:
        """One side alone shares all four places, so it gets a table's average and no margin."""
        return len(self.results) == 1


@dataclass(frozen=True, slots=True)
class Penalty:
    entrant: int
    round: int
    points: Fraction


@dataclass(slots=True)
class Standing:
    entrant: int
    # None for one who is disqualified, or has played no table to its end.
    rank: int | None = None
    by_round: dict[int, Fraction] = field(default_factory=dict)
    won: Fraction = Fraction()
    penalty: Fraction = Fraction()
    strength: Fraction = Fraction()
    margin: Fraction = Fraction()
    # The last decisive round at which they sat, and its points less the penalties of that round.
    reached: int = 0
    decider: Fraction = Fraction()
    lot: str = ""
    has_completed: bool = False

    @property
    def points(self) -> Fraction:
        return self.won - self.penalty if self.penalty else self.won

    @property
    def merit(self) -> tuple[int, Fraction, Fraction, Fraction, Fraction]:
        """More is better. Entrants with the same merit are level."""
        return self.reached, self.decider, self.points, self.strength, self.margin


def draw_lot(secret: str, seat: int) -> str:
    """The lower lot wins. Anybody can work it out from the match's record."""
    return hmac.new(bytes.fromhex(secret), f"lot|{seat}".encode(), "sha256").hexdigest()


def table_points(results: Sequence[Result], *, lowest_wins: bool) -> list[Fraction]:
    """Tied seats share the points of their places, and a pair is two tied seats. A forfeit gets none."""
    seats_each = len(POINTS) // len(results)
    stayed = [_score(each, lowest_wins) for each in results if not each.has_forfeited] * seats_each
    ranking = sorted(stayed, reverse=True)
    points = []
    for result in results:
        if result.has_forfeited:
            points.append(Fraction())
        else:
            score = _score(result, lowest_wins)
            first, tied = ranking.index(score), ranking.count(score)
            points.append(_shared(first, tied))
    return points


@cache
def _shared(first: int, tied: int) -> Fraction:
    return Fraction(sum(POINTS[first : first + tied]), tied)


def standings(
    entrants: Iterable[int],
    sheets: Sequence[Sheet],
    penalties: Sequence[Penalty] = (),
    disqualified: Collection[int] = (),
    *,
    lowest_wins: bool,
) -> list[Standing]:
    """Best first, from sheets in round order. Those who are level share a rank, and are listed by lot."""
    found = {entrant: Standing(entrant) for entrant in entrants}
    opponents: defaultdict[int, list[int]] = defaultdict(list)
    # A bye is worth nothing in a round that nobody has played.
    played = {sheet.round for sheet in sheets if sheet.is_finished and not sheet.is_bye}
    for sheet in sheets:
        if not sheet.is_bye or sheet.round in played:
            _count(sheet, found, opponents, lowest_wins)
    for penalty in penalties:
        standing = found[penalty.entrant]
        standing.penalty += penalty.points
        if penalty.round == standing.reached:
            standing.decider -= penalty.points
    # Fractions are slow to add and compare, so both are done on whole numbers of their common part.
    parts = lcm(*(each.won.denominator for each in found.values()))
    won = {entrant: _in_parts(each.won, parts) for entrant, each in found.items()}
    for entrant, met in opponents.items():
        if met:
            found[entrant].strength = Fraction(sum(won[each] for each in met), parts * len(met))
    parts = lcm(*{figure.denominator for each in found.values() for figure in each.merit})
    merits = {entrant: [_in_parts(figure, parts) for figure in each.merit] for entrant, each in found.items()}

    by_lot = sorted(found.values(), key=lambda standing: standing.lot)
    ordered = sorted(by_lot, key=lambda standing: merits[standing.entrant], reverse=True)
    ranked = [each for each in ordered if each.has_completed and each.entrant not in disqualified]
    for place, standing in enumerate(ranked):
        is_level = place > 0 and merits[standing.entrant] == merits[ranked[place - 1].entrant]
        standing.rank = ranked[place - 1].rank if is_level else place + 1
    return sorted(ordered, key=lambda standing: (standing.rank is None, standing.entrant in disqualified))


def _in_parts(figure: Fraction | int, parts: int) -> int:
    return figure.numerator * (parts // figure.denominator)


def _count(
    sheet: Sheet, found: dict[int, Standing], opponents: defaultdict[int, list[int]], lowest_wins: bool
) -> None:
    people = [each.entrant for each in sheet.results if each.entrant is not None]
    if sheet.is_decisive:
        for entrant in people:
            found[entrant].reached, found[entrant].decider = sheet.round, Fraction()
    if not sheet.is_finished:
        return
    sides, scored = len(sheet.results), sum(_score(each, lowest_wins) for each in sheet.results)
    for result, points in zip(
        sheet.results, table_points(sheet.results, lowest_wins=lowest_wins), strict=True
    ):
        if result.entrant is None:
            continue
        standing = found[result.entrant]
        standing.by_round[sheet.round] = points
        standing.lot = result.lot
        standing.has_completed |= not result.has_forfeited
        if sheet.is_decisive:
            # Below a player who stayed and came last.
            standing.decider = Fraction(-1) if result.has_forfeited else points
        if sheet.gives_points:
            margin = Fraction(sides * _score(result, lowest_wins) - scored, sides)
            standing.won += points
            # What a bot won for an absent player is not theirs.
            standing.margin += min(margin, Fraction()) if result.has_forfeited else margin
            opponents[result.entrant] += [each for each in people if each != result.entrant]


def _score(result: Result, lowest_wins: bool) -> int:
    """The total, turned so that more is better."""
    return (result.total or 0) * (-1 if lowest_wins else 1)
