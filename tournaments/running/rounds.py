"""From one round to the next: who is in, who sits where, and opening their tables."""

import random
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta

from django.db.models import QuerySet

from accounts import notices
from accounts.models import User
from rules_engine import Rules
from tables.models.seat import SEATS
from tables.play import settlement
from tables.seats import hosting
from tables.timing import timing
from tournaments.entry import entering
from tournaments.event import letters, pool
from tournaments.event.changes import entries_of, log
from tournaments.event.scorebook import Scorebook
from tournaments.models import Act, Entry, Format, Match, Side, Stage, Status, Tournament
from tournaments.models.entries import UNPLAYED
from tournaments.rules import seating
from tournaments.rules.scoring import Standing
from tournaments.running import ending, scheduling


def start(tournament: Tournament, now: datetime) -> None:
    """Close check-in. The places of those who missed it go to those on the waiting list who did not."""
    entries = list(entries_of(tournament))
    present = [entry for entry in entries if entry.is_checked_in]
    if len(present) < tournament.least_entrants:
        log(tournament, Act.Kind.TOO_FEW, now)
        ending.cancel(tournament, now)
        return
    pool.lock(tournament, entering.members_of(entries))
    _turn_away(tournament, [entry for entry in entries if not entry.is_checked_in], letters.NO_CHECK_IN, now)
    entering.promote(tournament, now)
    _turn_away(tournament, list(entries_of(tournament).filter(status=Status.WAITING)), letters.NO_PLACE, now)
    scheduling.schedule_next(tournament, now)
    tournament.stage = Stage.PLAYING
    go_on(tournament, now)


def go_on(tournament: Tournament, now: datetime) -> None:
    """Seat the next round, or end the event if there is none."""
    tournament.break_ends_at = None
    if is_last_round(tournament):
        ending.finish(tournament, now)
        return
    _admit(tournament)
    book = Scorebook.of(tournament)
    going_on = book.going_on()
    if book.penalties and going_on != book.without_rulings().going_on():
        tournament.is_swayed = True
    playing = {entry.pk: entry for entry in entries_of(tournament).filter(status=Status.PLAYING)}
    if len(going_on) < 2:
        ending.finish(tournament, now)
        return
    beaten = [entry for entry in playing.values() if entry.pk not in going_on]
    entering.release(beaten, Status.OUT)
    letters.send(tournament, entering.members_of(beaten), letters.KNOCKED_OUT, now)

    tournament.round += 1
    if not tournament.takes_entries:
        late = list(entries_of(tournament).filter(status__in=UNPLAYED))
        _turn_away(tournament, late, letters.NO_CHECK_IN, now)
    tournament.seated_at = now
    tables = {
        number: [None if each is None else playing[each] for each in seats]
        for number, seats in enumerate(draw_tables(book, going_on), start=1)
    }
    _open(tournament, tables, now)


def draw_tables(book: Scorebook, entrants: Collection[int]) -> list[list[int | None]]:
    """The tables of the event's round in seat order, with None for a bot. Then each bye, alone."""
    tournament, sides = book.tournament, book.tournament.sides
    lots, history = random.Random(f"{tournament.seed}:{tournament.round}"), book.history()
    order = _seeding([each for each in book.standings() if each.entrant in entrants], lots)
    byes = seating.byes(order, sides, history) if tournament.has_real_tiles else []
    plan = seating.knockout if tournament.is_decisive(tournament.round) else seating.swiss
    tables = plan([each for each in order if each not in byes], sides, history, lots)
    alone: list[list[int | None]] = [[each] for each in byes]
    return [seating.in_seat_order(each, sides, history, lots) for each in tables] + alone


def is_last_round(tournament: Tournament) -> bool:
    if tournament.format == Format.KNOCKOUT:
        return _of_this_round(tournament).values("number").distinct().count() == 1
    return tournament.round >= tournament.swiss_rounds + (tournament.format == Format.SWISS_FINAL)


def replay(tournament: Tournament, match: Match, now: datetime) -> None:
    """Void a match of this round, and seat it again as it was, with a bot for anybody who has gone."""
    match.state = Match.State.VOID
    match.save(update_fields=["state"])
    assert match.table_id is not None
    settlement.void(match.table_id, now)
    seated = list(match.sides.order_by("seat").values_list("entry_id", flat=True))
    entries = entries_of(tournament).filter(pk__in=seated)
    present = {entry.pk: entry for entry in entries if entry.is_checked_in}
    Entry.objects.filter(pk__in=present).update(status=Status.PLAYING)
    if present:
        tournament.break_ends_at = None
        _open(tournament, {match.number: [present.get(each) for each in seated]}, now)
    note_end_of_round(tournament, now)


def note_end_of_round(tournament: Tournament, now: datetime) -> None:
    """Begin the break once every table has its result. One follows the last round too, for rulings."""
    if (
        tournament.break_ends_at is None
        and not _of_this_round(tournament).filter(state=Match.State.LIVE).exists()
    ):
        stopped_at = tournament.paused_at or tournament.stalled_at
        tournament.break_ends_at = (stopped_at or now) + timedelta(seconds=tournament.break_seconds)


def _of_this_round(tournament: Tournament) -> QuerySet[Match]:
    return tournament.matches.filter(round=tournament.round)


def _turn_away(tournament: Tournament, entries: list[Entry], letter: str, now: datetime) -> None:
    letters.send(tournament, entering.members_of(entries), letter, now)
    entering.remove(tournament, entries, now)


def _admit(tournament: Tournament) -> None:
    """Bring in those who have checked in since the last round: newcomers, and drop-outs who are back."""
    outside = tournament.entries.filter(status__in=(Status.REGISTERED, Status.LEFT))
    outside.exclude(participants__is_checked_in=False).update(status=Status.PLAYING)


def _seeding(standings: list[Standing], lots: random.Random) -> list[int]:
    """Best first, and in a drawn order where entrants are level, as all are before the first round."""
    drawn = sorted(standings, key=lambda standing: standing.entrant)
    lots.shuffle(drawn)
    return [each.entrant for each in sorted(drawn, key=lambda standing: standing.merit, reverse=True)]


def _open(tournament: Tournament, tables: Mapping[int, Sequence[Entry | None]], now: datetime) -> None:
    """`tables` has the sides of each table, by its number."""
    seatings = [_players(sides, tournament.round) for sides in tables.values()]
    cap_at = now + timedelta(minutes=tournament.cap_minutes)
    event = hosting.Event(tournament.name, tournament.get_absolute_url(), tournament.club_id)
    rules, seconds = Rules.from_dict(tournament.rules), tournament.turn_seconds
    opened = hosting.open_tables(event, rules, seatings, now, cap_at=cap_at, turn_seconds=seconds)
    matches = Match.objects.bulk_create(
        Match(tournament=tournament, round=tournament.round, number=number, table=table)
        for number, table in zip(tables, opened, strict=True)
    )
    Side.objects.bulk_create(
        Side(match=match, seat=seat, entry=entry)
        for match in matches
        for seat, entry in enumerate(tables[match.number])
    )
    urls: dict[int, str] = {}
    for table, players in zip(opened, seatings, strict=True):
        urls |= dict.fromkeys((player.pk for player in players if player), table.get_absolute_url())
        if tournament.paused_at:
            hosting.pause(table.pk, now)
    notices.summon_many(urls, cap_at + timing().gather)


def _players(sides: Sequence[Entry | None], round_number: int) -> list[User | None]:
    players: list[User | None] = [None] * SEATS
    for seat, entry in enumerate(sides):
        if entry is not None:
            users = [each.user for each in entry.participants.all()]
            # Partners take turns at the earlier of their two seats.
            players[seat :: len(sides)] = users[:: 1 if round_number % 2 else -1]
    return players
