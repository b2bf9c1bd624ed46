"""Putting an event in the calendar, changing it, and carrying a series on."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import name_key
from tables.refusals import Refused
from tournaments import entering, letters
from tournaments.changes import log, next_due
from tournaments.models import Act, Invitation, Stage, Status, Tournament
from tournaments.rights import is_organiser, organising

# What an organiser sets, and each event of a series takes from the one before.
TERMS = (
    *("name", "description", "format", "rules", "swiss_rounds", "cap_minutes", "break_seconds", "size"),
    *("by_invitation", "min_level", "fee", "shares", "zone", "check_in_minutes", "repeat"),
)
TIMES = ("opens_at", "starts_at")
_CHANGEABLE = {
    Stage.SCHEDULED: (*TERMS, *TIMES),
    Stage.REGISTRATION: ("name", "description", "size", "repeat", "zone", "starts_at"),
    Stage.CHECK_IN: ("name", "description", "size", "repeat"),
    Stage.PLAYING: ("description",),
}


def changeable(tournament: Tournament) -> tuple[str, ...]:
    """Once registration opens, members rely on the game, the fee and the shares."""
    return _CHANGEABLE.get(Stage(tournament.stage), ())


@transaction.atomic
def schedule(organiser: User, terms: Mapping[str, object], now: datetime) -> Tournament:
    """`terms` are checked values for `TERMS` and `TIMES`, as the organiser's form gives them."""
    if not is_organiser(organiser):
        raise PermissionDenied
    tournament = _create(terms, now)
    tournament.organisers.add(organiser)
    return tournament


def revise(tournament_id: int, organiser: User, terms: Mapping[str, object], now: datetime) -> None:
    with organising(tournament_id, organiser, now) as tournament:
        changes = {name: value for name, value in terms.items() if getattr(tournament, name) != value}
        if changes.keys() - set(changeable(tournament)):
            raise Refused(_("Registration has opened, so those terms can no longer be changed."))
        for name, value in changes.items():
            setattr(tournament, name, value)
        if tournament.size < tournament.entries.exclude(status=Status.WAITING).count():
            raise Refused(_("More entrants than that have a place already."))
        if "starts_at" in changes:
            tournament.planned_at, tournament.is_reminded = tournament.starts_at, False
            if tournament.stage != Stage.SCHEDULED:
                log(tournament, Act.Kind.MOVE, now, organiser)
                letters.send_to_all(tournament, letters.MOVED, now)
        entering.promote(tournament, now)


def add_organiser(tournament_id: int, organiser: User, name: str, now: datetime) -> None:
    with organising(tournament_id, organiser, now) as tournament:
        other = User.objects.members().filter(name_key=name_key(name)).first()
        if other is None or not is_organiser(other):
            raise Refused(_("“%(name)s” is not an organiser. An admin can make them one.") % {"name": name})
        tournament.organisers.add(other)


def remove_organiser(tournament_id: int, organiser: User, user_id: int, now: datetime) -> None:
    with organising(tournament_id, organiser, now) as tournament:
        if not tournament.organisers.exclude(pk=user_id).exists():
            raise Refused(_("An event needs an organiser."))
        tournament.organisers.remove(user_id)


def schedule_next(tournament: Tournament, now: datetime) -> None:
    """Call it once, when an event starts or is cancelled beforehand. Dates lost to an outage are skipped."""
    organisers = [user for user in tournament.organisers.all() if tournament.repeat and is_organiser(user)]
    if not organisers:
        return
    # Adding days to a local time keeps the hour on the clock, whatever summer time does.
    period = timedelta(days=tournament.repeat)
    local = tournament.planned_at.astimezone(ZoneInfo(tournament.zone)) + period
    while local <= now + timedelta(minutes=tournament.check_in_minutes):
        local += period
    starts_at = local.astimezone(UTC)
    times = {"starts_at": starts_at, "opens_at": starts_at - (tournament.planned_at - tournament.opens_at)}
    following = _create({name: getattr(tournament, name) for name in TERMS} | times, now)
    following.organisers.set(organisers)
    invited = tournament.invitations.order_by("pk").values("user_id", "address")
    Invitation.objects.bulk_create(Invitation(tournament=following, **each) for each in invited)


def _create(terms: Mapping[str, object], now: datetime) -> Tournament:
    tournament = Tournament(**terms)
    tournament.planned_at = tournament.starts_at
    tournament.due_at = next_due(tournament, now)
    tournament.save()
    return tournament
