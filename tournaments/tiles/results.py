"""A real table's totals. Nobody's figures replace others that they have not seen: they wait as a slip."""

from collections.abc import Sequence
from datetime import datetime

from django.utils.translation import gettext as _

from accounts.models import User
from tables.refusals import Refused
from tournaments.event.changes import changing, log
from tournaments.models import Act, Match, Slip, Stage, Tournament
from tournaments.running import ending
from tournaments.tiles.access import at_the_desk, check_is_on

MOST_SLIPS = 4


def spelled(totals: Sequence[int]) -> str:
    """As the log has them. A page sends back those that it showed, as `seen`."""
    return " / ".join(map(str, totals)).replace("-", "−")


def record(
    tournament_id: int, organiser: User, match_id: int, totals: list[int], now: datetime, *, seen: str
) -> bool:
    """False if somebody else's result came first, and these totals wait beside it."""
    with at_the_desk(tournament_id, organiser, now) as tournament:
        match = _match(tournament, match_id)
        standing = _totals(match)
        if standing != totals and spelled(standing) != seen:
            _keep(match, totals, now, is_from_table=False)
            return False
        _write(tournament, match, totals, organiser, now)
        return True


def send(tournament_id: int, match_id: int, totals: list[int], now: datetime) -> None:
    """From whoever has the table's card."""
    with changing(tournament_id, now) as tournament:
        check_is_on(tournament)
        match = _match(tournament, match_id)
        if _totals(match) != totals:
            _keep(match, totals, now, is_from_table=True)


def accept(tournament_id: int, organiser: User, slip_id: int, now: datetime, *, seen: str) -> None:
    with at_the_desk(tournament_id, organiser, now) as tournament:
        if slip := Slip.objects.filter(pk=slip_id, match__tournament=tournament).first():
            match = _match(tournament, slip.match_id)
            if spelled(_totals(match)) != seen:
                raise Refused(_("This table's result has just changed. Look at it again."))
            _write(tournament, match, slip.totals, organiser, now)


def dismiss(tournament_id: int, organiser: User, slip_id: int, now: datetime) -> None:
    with at_the_desk(tournament_id, organiser, now) as tournament:
        Slip.objects.filter(pk=slip_id, match__tournament=tournament).delete()


def _match(tournament: Tournament, match_id: int) -> Match:
    match = tournament.matches.filter(pk=match_id, code__isnull=False).first()
    if match is None or tournament.stage == Stage.CANCELLED:
        raise Refused(_("This table is no longer part of the event."))
    return match


def _totals(match: Match) -> list[int]:
    """Empty while there is no result."""
    return [side.total for side in match.sides.order_by("seat") if side.total is not None]


def _keep(match: Match, totals: list[int], now: datetime, *, is_from_table: bool) -> None:
    waiting = [slip.totals for slip in match.slips.all()]
    if totals in waiting:
        return
    if is_from_table and len(waiting) >= MOST_SLIPS:
        raise Refused(_("Several results from this table are waiting. Speak to the organiser."))
    match.slips.create(totals=totals, is_from_table=is_from_table, at=now)


def _write(tournament: Tournament, match: Match, totals: list[int], organiser: User, now: datetime) -> None:
    match.slips.filter(pk__in=[slip.pk for slip in match.slips.all() if slip.totals == totals]).delete()
    if (before := _totals(match)) == totals:
        return
    for side, total in zip(match.sides.order_by("seat"), totals, strict=True):
        side.total = total
        side.save(update_fields=["total"])
    match.state = Match.State.FINISHED
    match.save(update_fields=["state"])
    if before:
        change = f"{spelled(before)} → {spelled(totals)}"
        log(tournament, Act.Kind.CORRECTION, now, organiser, change, match=match)
    if tournament.stage == Stage.FINISHED:
        ending.finish_without_prizes(tournament, now)
