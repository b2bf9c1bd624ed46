"""Making a finished match into notes on its players' conduct, and reading a player's notes back."""

from datetime import datetime
from itertools import chain, islice

from pydantic import TypeAdapter

from accounts.models import User
from tables import kinds
from tables.careers.awards import nobody_won, walked_out
from tables.fairplay.conduct import Conduct, Match, Moment, as_matches
from tables.fairplay.signs import MOST_MATCHES, REMEMBERED, SAME_TIME
from tables.fairplay.study import study
from tables.models import Seat, Status, Table
from tables.models.fairplay import ConductNote
from tables.store import history
from tables.store.packed_form import pack_note, unpack_note
from tables.store.records import record_of

_CONDUCT = TypeAdapter(Conduct)


def conduct_at(table: Table) -> list[Conduct]:
    """Each person's conduct. A live match has no record, and so raises `ValueError`."""
    plays = study(record_of(table), _not_own(table))
    seats = list(table.seats.all())
    match = _match(table, seats)
    return [
        Conduct(match, seat.number, plays[seat.number], walked_out(seat)) for seat in seats if seat.user_id
    ]


def keep(conducts: list[Conduct]) -> list[int]:
    """Store the notes on those who still have an account, and say who they are."""
    users = User.objects.filter(pk__in=[each.player for each in conducts], is_deleted=False)
    players = sorted(users.values_list("pk", flat=True))
    notes = (
        ConductNote(
            table_id=each.match.table,
            user_id=each.player,
            ended_at=each.match.ended_at,
            packed=pack_note(_CONDUCT.dump_python(each, mode="json")),
        )
        for each in conducts
        if each.player in players
    )
    ConductNote.objects.bulk_create(notes, ignore_conflicts=True)
    return players


def history_of(user_id: int, now: datetime) -> list[Conduct]:
    """A player's recent matches, oldest first."""
    notes = ConductNote.objects.filter(user=user_id, ended_at__gte=now - REMEMBERED).order_by("-ended_at")
    latest = notes.values_list("packed", "conduct")[: MOST_MATCHES * kinds.RUNNING.to_a_match]
    stored = (unpack_note(bytes(packed)) if packed else plain for packed, plain in latest)
    matches = islice(as_matches(map(_CONDUCT.validate_python, stored)), MOST_MATCHES)
    return sorted(chain.from_iterable(matches), key=lambda conduct: conduct.match.ended_at)


def forget_old(now: datetime) -> None:
    ConductNote.objects.filter(ended_at__lt=now - REMEMBERED).delete()


def _not_own(table: Table) -> set[Moment]:
    past = history.history_of(table)
    return {Moment(hand.number, move) for hand in past.hands for move in past.not_chosen(hand.number)}


def _match(table: Table, seats: list[Seat]) -> Match:
    if table.started_at is None or table.ended_at is None:
        raise ValueError(f"The match at table {table.pk} has not been played.")
    winners = [] if nobody_won(seats) else [seat for seat in seats if seat.place == 1]
    return Match(
        table=table.pk,
        preset=table.preset,
        tier=table.tier,
        stake=table.stake,
        started_at=table.started_at,
        ended_at=table.ended_at,
        players=tuple(seat.user_id for seat in seats),
        teams=table.game.teams,
        winners=tuple(seat.number for seat in winners),
        paid=tuple(seat.number for seat in winners if seat.prize),
        crowd=_crowd(table, table.started_at) if table.stake else 0,
        to_a_match=table.policy.to_a_match,
    )


def _crowd(table: Table, started_at: datetime) -> int:
    # The index is on a table's creation, which comes shortly before its start.
    alike = Table.objects.filter(
        status__in=(Status.PLAYING, Status.FINISHED),
        kind=table.kind,
        created_at__range=(started_at - 2 * SAME_TIME, started_at + SAME_TIME),
        started_at__range=(started_at - SAME_TIME, started_at + SAME_TIME),
        preset=table.preset,
        tier=table.tier,
    )
    return User.objects.filter(seats__table__in=alike).distinct().count()
