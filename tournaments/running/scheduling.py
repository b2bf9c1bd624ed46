"""Putting an event in the calendar, changing it, and carrying a series on."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.clubs.changes import locked
from accounts.clubs.rights import organises
from accounts.models import Club, User
from accounts.names import name_key
from accounts.plumbing.rates import Rate
from tables.refusals import Refused
from tournaments.entry import entering
from tournaments.event import letters
from tournaments.event.changes import log, next_due
from tournaments.event.rights import has_the_right, is_organiser, organisers_of, organising
from tournaments.models import Act, Invitation, Season, Stage, Status, Tournament
from tournaments.models.tournament import COMING

MOST_COMING_IN_A_CLUB = 50
SCHEDULING_FOR_CLUBS = Rate("club-events", times=100, seconds=24 * 3600)

# What an organiser sets, and each event of a series takes from the one before.
TERMS = (
    *("name", "description", "format", "rules", "swiss_rounds", "cap_minutes", "break_seconds", "size"),
    *("by_invitation", "min_level", "fee", "shares", "zone", "check_in_minutes", "repeat", "turn_seconds"),
    *("has_real_tiles", "season"),
)
TIMES = ("opens_at", "starts_at")
_CHANGEABLE = {
    Stage.SCHEDULED: (*TERMS, *TIMES),
    Stage.REGISTRATION: ("name", "description", "season", "size", "repeat", "zone", "starts_at"),
    Stage.CHECK_IN: ("name", "description", "season", "size", "repeat"),
    Stage.PLAYING: ("description", "season"),
}


def changeable(tournament: Tournament) -> tuple[str, ...]:
    """Once registration opens, members rely on the game, the fee and the shares."""
    return _CHANGEABLE.get(Stage(tournament.stage), ())


def schedule(
    organiser: User, terms: Mapping[str, object], now: datetime, *, club: Club | None = None
) -> Tournament:
    """`terms` are checked values for `TERMS` and `TIMES`, as the organiser's form gives them."""
    if club is None and not is_organiser(organiser):
        raise PermissionDenied
    if club is not None and not SCHEDULING_FOR_CLUBS.allows(organiser.pk):
        raise Refused(_("You have scheduled many events today. Try again tomorrow."))
    tournament = Tournament(**terms, club=club)
    tournament.planned_at, tournament.opens_before = tournament.starts_at, _opens_before(tournament, now)
    with transaction.atomic():
        if (
            club
            and locked_club(club.pk, organiser).events.filter(stage__in=COMING).count()
            >= MOST_COMING_IN_A_CLUB
        ):
            message = _("A club has %(most)d coming events at most. A series counts as one.")
            raise Refused(message % {"most": MOST_COMING_IN_A_CLUB})
        _check_terms(tournament, organiser)
        _store(tournament, now)
        tournament.organisers.add(organiser)
    return tournament


def locked_club(club_id: int, organiser: User) -> Club:
    """Its lock comes before those of its events, and keeps it from being shut meanwhile."""
    club = locked(club_id)
    if not organises(club, organiser):
        raise PermissionDenied
    return club


def _check_terms(tournament: Tournament, organiser: User) -> None:
    if not has_the_right(tournament, organiser):
        raise Refused(_("Only the group Organisers may set a fee."))
    running = Season.objects.filter(pk=tournament.season_id or 0, club=tournament.club_id, ended_at=None)
    if tournament.season_id and not running.exists():
        raise Refused(_("That season has ended."))


def revise(
    tournament_id: int, organiser: User, terms: Mapping[str, object], now: datetime, *, series: bool = False
) -> None:
    """A new start is for this event alone, unless `series` says that the later ones follow it."""
    with organising(tournament_id, organiser, now) as tournament:
        usual_date, stood_alone = tournament.series_date, not tournament.repeat
        changes = {name: value for name, value in terms.items() if getattr(tournament, name) != value}
        if changes.keys() - set(changeable(tournament)):
            raise Refused(_("Registration has opened, so those terms can no longer be changed."))
        kind = tournament.has_real_tiles, tournament.sides
        for name, value in changes.items():
            setattr(tournament, name, value)
        _check_terms(tournament, organiser)
        if tournament.has_real_tiles and tournament.is_for_chips:
            raise Refused(_("An event with real tiles is never for chips."))
        if kind != (tournament.has_real_tiles, tournament.sides) and tournament.walk_ins.exists():
            raise Refused(_("The names that you have entered would not fit that. Remove them first."))
        if tournament.size < tournament.entries.exclude(status=Status.WAITING).count():
            raise Refused(_("More entrants than that have a place already."))
        is_moved = "starts_at" in changes
        is_moved_alone = is_moved and not (series or stood_alone)
        if is_moved and not is_moved_alone:
            tournament.planned_at, tournament.days_after_planned = tournament.starts_at, 0
        elif "zone" in changes:
            tournament.planned_at, tournament.days_after_planned = usual_date.astimezone(UTC), 0
        if "opens_at" in changes and not is_moved_alone:
            tournament.opens_before = _opens_before(tournament, now)
        if (
            is_moved_alone
            and tournament.repeat
            and _days_to_next(tournament, tournament.starts_at) > tournament.repeat
        ):
            raise Refused(
                _("That would pass the next event of the series. Move the series, or cancel this one.")
            )
        if is_moved:
            tournament.is_reminded = False
            log(tournament, Act.Kind.MOVE, now, organiser)
            letters.send_to_concerned(tournament, letters.MOVED, now, organiser)
        entering.promote(tournament, now)


def add_organiser(tournament_id: int, organiser: User, name: str, now: datetime) -> None:
    with organising(tournament_id, organiser, now) as tournament:
        _refuse_for_a_club(tournament)
        other = User.objects.members().filter(name_key=name_key(name)).first()
        if other is None or not is_organiser(other):
            raise Refused(_("“%(name)s” is not an organiser. An admin can make them one.") % {"name": name})
        tournament.organisers.add(other)


def remove_organiser(tournament_id: int, organiser: User, user_id: int, now: datetime) -> None:
    with organising(tournament_id, organiser, now) as tournament:
        _refuse_for_a_club(tournament)
        if all(each.pk == user_id for each in organisers_of(tournament)):
            raise Refused(_("An event needs an organiser."))
        tournament.organisers.remove(user_id)


def _refuse_for_a_club(tournament: Tournament) -> None:
    if tournament.club_id:
        raise Refused(_("A club's events are run by all its organisers. Its owner chooses them."))


def schedule_next(tournament: Tournament, now: datetime) -> None:
    """Call it once, when an event starts or is cancelled beforehand. Dates lost to an outage are skipped."""
    organisers = organisers_of(tournament) if tournament.repeat else []
    if not organisers:
        return
    following = Tournament(
        **{
            name: getattr(tournament, name)
            for name in (*TERMS, "planned_at", "opens_before", "club", "tv_key")
        },
        days_after_planned=tournament.days_after_planned + _days_to_next(tournament, now),
    )
    following.starts_at, following.opens_at = following.series_date.astimezone(UTC), now
    if following.opens_before is not None:
        opens_at = (following.series_date - following.opens_before).astimezone(UTC)
        following.opens_at = min(opens_at, following.check_in_at)
    _store(following, now)
    following.organisers.set(organisers)
    invited = tournament.invitations.order_by("pk").values("user_id", "address")
    Invitation.objects.bulk_create(Invitation(tournament=following, **each) for each in invited)


def _days_to_next(tournament: Tournament, after: datetime) -> int:
    """From this event's date in its series to the first later one with a whole check-in after that time."""
    days, soonest = tournament.repeat, after.astimezone(UTC) + timedelta(minutes=tournament.check_in_minutes)
    while tournament.series_date + timedelta(days=days) <= soonest:
        days += tournament.repeat
    return days


def _opens_before(tournament: Tournament, now: datetime) -> timedelta | None:
    if tournament.opens_at <= now:
        return None
    # Two times of one zone differ by what its clock shows.
    zone = ZoneInfo(tournament.zone)
    return tournament.starts_at.astimezone(zone) - tournament.opens_at.astimezone(zone)


def _store(tournament: Tournament, now: datetime) -> None:
    tournament.due_at = next_due(tournament, now)
    tournament.save()
