"""What only an admin can do to an event."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from accounts.models import User
from tables.refusals import Refused
from tournaments.event import pool
from tournaments.event.changes import changing, log, refuse_repeat
from tournaments.event.rights import check_may_rule, is_organiser, named_organisers
from tournaments.models import Act, Stage, Tournament
from tournaments.running import ending

FUND = "tournaments.fund_tournament"
CONFIRM = "tournaments.confirm_prizes"


def add_house_chips(tournament_id: int, admin: User, reason: str, now: datetime, *, chips: int) -> None:
    with _overseeing(tournament_id, admin, FUND, reason, now) as tournament:
        if tournament.stage == Stage.CONFIRMING:
            raise Refused(_("This event is over."))
        if tournament.has_real_tiles:
            raise Refused(_("An event with real tiles is never for chips."))
        if tournament.club_id and not any(map(is_organiser, named_organisers(tournament))):
            raise Refused(_("None of this club's organisers is in the group Organisers."))
        if chips < 1:
            raise Refused(_("House chips can be added, but not taken back."))
        refuse_repeat(tournament, Act.Kind.HOUSE_CHIPS, now, admin, reason, chips=chips)
        pool.add_house_chips(
            tournament, chips, log(tournament, Act.Kind.HOUSE_CHIPS, now, admin, reason, chips=chips)
        )


def confirm_prizes(tournament_id: int, admin: User, reason: str, now: datetime) -> None:
    with _overseeing(tournament_id, admin, CONFIRM, reason, now) as tournament:
        if tournament.stage != Stage.CONFIRMING:
            raise Refused(_("This event has no prizes waiting to be confirmed."))
        log(tournament, Act.Kind.CONFIRMATION, now, admin, reason)
        ending.award(tournament, now)


def cancel(tournament_id: int, admin: User, reason: str, now: datetime) -> None:
    """For prizes that should not be confirmed, and for an event that no organiser is left to run."""
    with _overseeing(tournament_id, admin, CONFIRM, reason, now) as tournament:
        log(tournament, Act.Kind.CANCELLATION, now, admin, reason)
        ending.cancel(tournament, now, admin)


@contextmanager
def _overseeing(
    tournament_id: int, admin: User, permission: str, reason: str, now: datetime
) -> Iterator[Tournament]:
    if not admin.has_perm(permission):
        raise PermissionDenied
    with changing(tournament_id, now) as tournament:
        if tournament.is_over:
            raise Refused(_("This event is over."))
        check_may_rule(tournament, admin, reason)
        yield tournament
