"""An event as its page shows it: the standings and the tables, with names."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache, partial
from itertools import pairwise
from threading import Lock
from time import monotonic

from django.utils.functional import cached_property

from tournaments.event import pool
from tournaments.event.changes import entries_of
from tournaments.event.scorebook import Scorebook
from tournaments.models import Entry, Format, Participant, Stage, Status, Tournament
from tournaments.rules import prizes, scoring
from tournaments.rules.scoring import Result, Sheet, Standing
from tournaments.running import rounds

# In an event with more entrants than this, a new page may start from results that are so many seconds old.
LARGE = 200
LAG_SECONDS = 15

_working = Lock()
# The last large board: when it was known to be right, all but its results, and the board itself.
_latest: list[tuple[float, object, "Board"]] = []
_PARTICIPANT = [each.attname for each in Participant._meta.fields if each.name != "ticket"]


@dataclass(frozen=True, slots=True)
class Row:
    entry: Entry
    standing: Standing
    by_round: list[Fraction | None]
    prize: int
    is_level: bool


@dataclass(frozen=True, slots=True)
class Place:
    """A side of a table. With no entry, it is a bot's."""

    entry: Entry | None
    result: Result
    points: Fraction | None
    goes_on: bool


@dataclass(frozen=True, slots=True)
class Card:
    match: int
    number: int
    # None with real tiles.
    table_id: str | None
    is_finished: bool
    # A page shows few of a large event's tables, so each is worked out when it is asked for.
    _places: Callable[[], list[Place]]

    @property
    def places(self) -> list[Place]:
        return self._places()


@dataclass(frozen=True, slots=True)
class Round:
    number: int
    is_decisive: bool
    cards: list[Card]
    byes: list[Entry]

    @property
    def is_final(self) -> bool:
        return self.is_decisive and len(self.cards) == 1


@dataclass(frozen=True)
class Board:
    pool: int
    rows: list[Row]
    waiting: list[Entry]
    rounds: list[Round]
    # Of the event, as this shows it.
    version: int
    # By user.
    entry_of: dict[int, Entry]
    # HTML that pages have made of it, by their own keys.
    drawings: dict[object, str] = field(default_factory=dict)

    @cached_property
    def places(self) -> dict[int, int]:
        """Where in `rows` each entry is."""
        return {row.entry.pk: place for place, row in enumerate(self.rows)}

    @cached_property
    def is_led_on_fewer_points(self) -> bool:
        """Whether somebody is ranked above another who has more points, as a final or a knockout allows."""
        points = [row.standing.points for row in self.rows if row.standing.rank]
        return any(above < below for above, below in pairwise(points))


def board_of(tournament: Tournament, *, named: bool = False, may_lag: bool = False) -> Board:
    """Worked out once for each change of the event, however many pages are watching.

    Walk-ins are shown by their initials, unless it is `named`.
    """
    # A rename or a ban changes the board, but not the event.
    shown = [f"user__{name}" for name in ("username", "is_banned", "is_active", "face", "frame", "vip_until")]
    members = tuple(
        tournament.walk_ins.values_list()
        if tournament.has_real_tiles
        else tournament.participants.values_list(*_PARTICIPANT, *shown)
    )
    named = named and tournament.has_real_tiles
    rest = (tournament.pk, tournament.seed, tournament.stage, tournament.round, members, named)
    now = monotonic()
    for right_at, same, board in _latest if may_lag and tournament.stage == Stage.PLAYING else ():
        if same == rest and now - right_at < LAG_SECONDS:
            return board
    # Those who ask meanwhile wait for the first, and do not each work it out.
    with _working:
        board = _board(tournament, tournament.seed, tournament.version, members, named)
    if len(board.rows) > LARGE:
        _latest[:] = [(now, rest, board)]
    return board


@lru_cache(maxsize=8)
def _board(
    tournament: Tournament, seed: str, version: int, members: tuple[object, ...], named: bool
) -> Board:
    book, chips = Scorebook.of(tournament), pool.size(tournament)
    entries, entry_of = _entries(tournament, named, seed, tuple(tournament.entries.values_list()), members)
    standings = [each for each in book.standings() if each.entrant in entries]
    is_decided = tournament.stage in (Stage.CONFIRMING, Stage.FINISHED)
    won = prizes.split(chips, tournament.shares, standings) if is_decided else {}
    ranks = Counter(each.rank for each in standings if each.rank)
    rows = [
        Row(
            entries[each.entrant],
            each,
            [each.by_round.get(number) for number in range(1, tournament.round + 1)],
            won.get(each.entrant, 0),
            each.rank is not None and ranks[each.rank] > 1,
        )
        for each in standings
    ]
    waiting = [entry for entry in entries.values() if entry.status == Status.WAITING]
    return Board(chips, rows, waiting, _rounds(book, entries), version, entry_of)


@lru_cache(maxsize=8)
def _entries(
    tournament: Tournament, named: bool, *_their_values: object
) -> tuple[dict[int, Entry], dict[int, Entry]]:
    """By id and by user. Most of a board's cost is in making them, and a result seldom changes one."""
    entries = entries_of(tournament).in_bulk()
    for entry in entries.values():
        entry.is_named = named
    return entries, {user_id: entry for entry in entries.values() for user_id in entry.user_ids}


def _rounds(book: Scorebook, entries: dict[int, Entry]) -> list[Round]:
    tournament = book.tournament
    seated = {(sheet.round, result.entrant) for sheet in book.sheets.values() for result in sheet.results}
    is_knockout = tournament.format == Format.KNOCKOUT
    if is_knockout and tournament.stage == Stage.PLAYING and not rounds.is_last_round(tournament):
        seated |= {(tournament.round + 1, entrant) for entrant in book.going_on()}

    def places_at(sheet: Sheet) -> list[Place]:
        points = scoring.table_points(sheet.results, lowest_wins=tournament.game.lowest_wins)
        places = [
            Place(
                entries.get(result.entrant or 0),
                result,
                won if sheet.is_finished else None,
                is_knockout
                and sheet.is_finished
                and bool(result.entrant)
                and (sheet.round + 1, result.entrant) in seated,
            )
            for result, won in zip(sheet.results, points, strict=True)
        ]
        places.sort(key=lambda place: (-(place.points or 0), place.result.has_forfeited, not place.goes_on))
        return places

    tables = {
        pk: (number, table) for pk, number, table in tournament.matches.values_list("pk", "number", "table")
    }
    cards, byes = defaultdict(list), defaultdict(list)
    for match, sheet in book.sheets.items():
        # A real round's seating may have been taken back since the book was read.
        number, table_id = tables.get(match, (0, None))
        if sheet.is_bye:
            byes[sheet.round].append(entries[sheet.results[0].entrant or 0])
        else:
            card = Card(match, number, table_id, sheet.is_finished, partial(places_at, sheet))
            cards[sheet.round].append(card)
    return [
        Round(number, tournament.is_decisive(number), each, byes[number]) for number, each in cards.items()
    ]
