"""The organiser moves the event on. `after` is the round that they saw, so a second press does nothing."""

import secrets
from datetime import datetime
from uuid import uuid4

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from tables.refusals import Refused
from tournaments.event.changes import log
from tournaments.event.scorebook import Scorebook
from tournaments.models import Act, Format, Match, Side, Slip, Stage, Status, Tournament
from tournaments.running import ending, scheduling
from tournaments.running.rounds import draw_tables, is_last_round
from tournaments.tiles.access import at_the_desk, check_is_on

MOST_ROUNDS = 15


def may_go_on(tournament: Tournament) -> bool:
    """An evening with no final can have more rounds than were planned."""
    can_grow = tournament.format == Format.SWISS and tournament.round < MOST_ROUNDS
    return can_grow or not is_last_round(tournament)


def seat(tournament_id: int, organiser: User, now: datetime, *, after: int) -> None:
    with at_the_desk(tournament_id, organiser, now) as tournament:
        if tournament.round != after:
            return
        check_is_on(tournament)
        _check_results_are_in(tournament)
        if not may_go_on(tournament):
            raise Refused(_("That was the last round."))
        if tournament.is_coming:
            scheduling.schedule_next(tournament, now)
        tournament.swiss_rounds += is_last_round(tournament)
        tournament.entries.filter(status=Status.REGISTERED).update(status=Status.PLAYING)
        book = Scorebook.of(tournament)
        going_on = book.going_on()
        if len(going_on) < tournament.sides:
            raise Refused(_("A table needs four players."))
        tournament.entries.filter(status=Status.PLAYING).exclude(pk__in=going_on).update(status=Status.OUT)
        tournament.stage, tournament.round, tournament.seated_at = Stage.PLAYING, after + 1, now
        _open(tournament, draw_tables(book, going_on))


def unseat(tournament_id: int, organiser: User, now: datetime, *, after: int) -> None:
    """For somebody who comes or goes just as a round is seated. The same players get the same seats again."""
    with at_the_desk(tournament_id, organiser, now) as tournament:
        if tournament.round != after or not after:
            return
        check_is_on(tournament)
        tables = _tables(tournament)
        if (
            tables.filter(state=Match.State.FINISHED).exists()
            or Slip.objects.filter(match__in=tables).exists()
        ):
            raise Refused(_("A result has come in, so the seating stands."))
        log(tournament, Act.Kind.UNSEATING, now, organiser)
        tournament.matches.filter(round=after).delete()
        tournament.entries.filter(status=Status.OUT).update(status=Status.PLAYING)
        tournament.round -= 1


def finish(tournament_id: int, organiser: User, now: datetime) -> None:
    """After any round that has all its results."""
    with at_the_desk(tournament_id, organiser, now) as tournament:
        if tournament.stage == Stage.FINISHED:
            return
        check_is_on(tournament)
        if not tournament.round:
            raise Refused(_("No round has been played."))
        _check_results_are_in(tournament)
        ending.finish_without_prizes(tournament, now)


def _tables(tournament: Tournament) -> QuerySet[Match]:
    return tournament.matches.filter(round=tournament.round, code__isnull=False)


def _check_results_are_in(tournament: Tournament) -> None:
    if late := _tables(tournament).filter(state=Match.State.LIVE).order_by("number").first():
        raise Refused(_("Table %(number)d has no result yet.") % {"number": late.number})


def _open(tournament: Tournament, tables: list[list[int | None]]) -> None:
    matches = Match.objects.bulk_create(
        Match(tournament=tournament, round=tournament.round, number=number, code=uuid4())
        if len(table) > 1
        else Match(tournament=tournament, round=tournament.round, number=number, state=Match.State.FINISHED)
        for number, table in enumerate(tables, start=1)
    )
    Side.objects.bulk_create(
        Side(
            match=match, seat=seat, entry_id=entrant, total=None if match.code else 0, lot=secrets.token_hex()
        )
        for match, table in zip(matches, tables, strict=True)
        for seat, entrant in enumerate(table)
    )
