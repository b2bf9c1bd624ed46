"""Taking a place in an event and giving it up: registration, the waiting list, check-in and withdrawal."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Max, Q
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import notices
from accounts.clubs.rights import roles_among
from accounts.gate import Barred, check_may_play
from accounts.models import User
from accounts.moderation.sanctions import Kind, Sanction, why_barred
from economy.escrow import NotEnoughChips
from economy.models import Tier
from tables.refusals import Refused, Unseated
from tables.seats import presence
from tables.seats.seating import check_is_free, finding_a_seat
from tournaments.event import letters, pool
from tournaments.event.changes import changing, entries_of
from tournaments.event.invitees import reached_by
from tournaments.models import Act, Entry, Match, Participant, Stage, Status, Tournament


def register(tournament_id: int, user: User, now: datetime) -> None:
    """Take a place, or join the waiting list. Once check-in is open, it checks the member in too."""
    with finding_a_seat(user, now), changing(tournament_id, now) as tournament:
        if entry_of(tournament, user) is not None:
            return
        if tournament.game.teams:
            raise Refused(_("This event is entered in pairs. Ask a partner."))
        enrol(tournament, [user], now)
        if tournament.is_under_way:
            hold(tournament, user, now)


def check_in(tournament_id: int, user: User, now: datetime) -> None:
    """Also brings back a player who has dropped out of a Swiss event."""
    with finding_a_seat(user, now), changing(tournament_id, now) as tournament:
        entry = entry_of(tournament, user)
        if entry is None:
            raise Refused(_("Register before you check in."))
        if tournament.participants.filter(user=user, is_checked_in=True).exists():
            return
        if not may_check_in(tournament, entry):
            raise Refused(_("Check-in is not open."))
        if reason := why_not_play(tournament, user, now):
            raise Refused(reason)
        hold(tournament, user, now)


def withdraw(tournament_id: int, user: User, now: datetime) -> None:
    """An entry that has not played gets its fee back. One that has keeps its results, but not its fee."""
    with changing(tournament_id, now) as tournament:
        entry = entry_of(tournament, user)
        if entry is None or not (tournament.is_coming or tournament.stage == Stage.PLAYING):
            return
        if entry.has_played:
            is_news = entry.status == Status.PLAYING
            leave_tables(entry, [user.pk], now)
            release([entry], Status.LEFT if entry.status == Status.PLAYING else Status(entry.status))
        else:
            is_news = True
            remove(tournament, [entry], now)
            promote(tournament, now)
        if is_news:
            letters.send(tournament, set(entry.user_ids) - {user.pk}, letters.PARTNER_WITHDREW, now)


def entry_of(tournament: Tournament, user: User) -> Entry | None:
    return entries_of(tournament).filter(participants__user=user).first()


def may_check_in(tournament: Tournament, entry: Entry) -> bool:
    if entry.status == Status.LEFT:
        return tournament.stage == Stage.PLAYING and tournament.has_swiss_rounds_left
    return tournament.is_under_way and not entry.has_played


def why_not_play(tournament: Tournament, user: User, now: datetime) -> str:
    """In words for that member, or empty if they may."""
    if reason := _why_barred_from_play(user, now):
        return reason
    if tournament.club_id and not roles_among(tournament.club_id, [user.pk]):
        return _("This event is for the club's members.")
    return why_barred(user.pk, Kind.STAKE_BAR, now) if tournament.fee else ""


def why_not_enter(tournament: Tournament, user: User, now: datetime) -> str:
    return Admission(tournament, [user], now).why_not(user)


@dataclass
class Admission:
    """Which of these users may enter, in as few queries for many as for one."""

    tournament: Tournament
    users: Sequence[User]
    now: datetime

    def why_not(self, user: User) -> str:
        tournament = self.tournament
        if reason := _why_barred_from_play(user, self.now):
            return reason
        if tournament.fee and user.pk in self._stake_barred:
            return why_barred(user.pk, Kind.STAKE_BAR, self.now)
        if user.is_guest:
            return _("Tournaments are for members.")
        if tournament.club_id and not self.is_in_the_club(user):
            return _("This event is for the club's members.")
        if not tournament.takes_entries:
            return _("Registration is not open.")
        if user.pk in self._entered:
            return _("You have entered this event already.")
        if tournament.by_invitation and user.pk not in self._invited:
            return _("This event is by invitation.")
        if user.level < tournament.min_level:
            message = _("This event needs level %(needed)d, and you are at level %(level)d.")
            return message % {"needed": tournament.min_level, "level": user.level}
        if (
            tournament.fee
            and (days := self._least_days)
            and self.now < user.date_joined + timedelta(days=days)
        ):
            return ngettext(
                "A fee this high is for accounts at least %(days)d day old.",
                "A fee this high is for accounts at least %(days)d days old.",
                days,
            ) % {"days": days}
        if user.pk in self._judges:
            return _("You have ruled on this event, so you cannot play in it.")
        return ""

    def is_in_the_club(self, user: User) -> bool:
        return user.pk in self._in_the_club

    @cached_property
    def _stake_barred(self) -> set[int]:
        bars = Sanction.objects.in_force(self.now).filter(kind=Kind.STAKE_BAR, user__in=self.users)
        return set(bars.values_list("user", flat=True))

    @cached_property
    def _in_the_club(self) -> set[int]:
        return set(roles_among(self.tournament.club_id or 0, [user.pk for user in self.users]))

    @cached_property
    def _entered(self) -> set[int]:
        return set(self.tournament.participants.filter(user__in=self.users).values_list("user", flat=True))

    @cached_property
    def _invited(self) -> set[int]:
        return reached_by(self.tournament.invitations.all(), among=self.users)

    @cached_property
    def _least_days(self) -> int:
        """A fee asks for as old an account as a stake of its size, or new accounts could fill a pool."""
        tiers = Tier.objects.filter(stake__lte=self.tournament.fee)
        return int(tiers.aggregate(days=Max("min_account_days", default=0))["days"])

    @cached_property
    def _judges(self) -> set[int]:
        at_any_time = (Act.Kind.HOUSE_CHIPS, Act.Kind.SHUT_OUT, Act.Kind.CHECK_OUT)
        acts = self.tournament.acts.filter(Q(round__gt=0) | Q(kind__in=at_any_time), author__in=self.users)
        return set(acts.exclude(kind__in=Act.COURTESIES).values_list("author", flat=True))


def enrol(tournament: Tournament, users: Sequence[User], now: datetime) -> None:
    """Make one entry of the member who is acting, who comes first, and any partner. All are locked."""
    unfit = Refused(_("Your partner cannot enter this event at the moment."))
    if reason := why_not_enter(tournament, users[0], now):
        raise Refused(reason)
    if any(why_not_enter(tournament, partner, now) for partner in users[1:]):
        raise unfit
    status = Status.REGISTERED if _free_places(tournament) else Status.WAITING
    if status == Status.WAITING and tournament.stage == Stage.PLAYING:
        raise Refused(_("This event is full."))
    entry = Entry.objects.create(tournament=tournament, status=status, entered_at=now)
    pool.lock(tournament, [user.pk for user in users])
    for user in users:
        try:
            pool.take_fee(
                tournament, Participant.objects.create(tournament=tournament, entry=entry, user=user), now
            )
        except NotEnoughChips as error:
            # A partner's balance is their own business.
            raise (Refused(str(error)) if user == users[0] else unfit) from None
    tournament.partner_requests.filter(Q(sender__in=users) | Q(recipient__in=users)).delete()


def hold(tournament: Tournament, user: User, now: datetime) -> None:
    """Keep a member from other tables. The caller holds the player's lock."""
    check_is_free(user, now)
    tournament.participants.filter(user=user).update(is_checked_in=True)


def release(entries: Sequence[Entry], status: Status) -> None:
    """Let entrants go who have played."""
    Entry.objects.filter(pk__in=[entry.pk for entry in entries]).update(status=status)
    Participant.objects.filter(entry__in=entries).update(is_checked_in=False)


def remove(tournament: Tournament, entries: Sequence[Entry], now: datetime) -> None:
    """Undo entries that have not played."""
    pool.return_fees(tournament, [each for entry in entries for each in entry.participants.all()], now)
    Entry.objects.filter(pk__in=[entry.pk for entry in entries]).delete()


def promote(tournament: Tournament, now: datetime) -> None:
    """Give free places to those who have waited longest."""
    promoted = list(entries_of(tournament).filter(status=Status.WAITING)[: _free_places(tournament)])
    Entry.objects.filter(pk__in=[entry.pk for entry in promoted]).update(status=Status.REGISTERED)
    letters.send(tournament, members_of(promoted), letters.PROMOTED, now)


def leave_tables(entry: Entry, user_ids: Sequence[int], now: datetime) -> None:
    for match in Match.objects.filter(sides__entry=entry, state=Match.State.LIVE):
        for user_id in user_ids:
            # A real table has no members at it.
            assert match.table_id is not None
            notices.dismiss_summons(user_id)
            with suppress(Unseated):
                presence.leave(match.table_id, user_id, now)


def members_of(entries: Iterable[Entry]) -> list[int]:
    return [user_id for entry in entries for user_id in entry.user_ids]


def _why_barred_from_play(user: User, now: datetime) -> str:
    try:
        check_may_play(user, now)
    except Barred as refusal:
        return str(refusal)
    return ""


def _free_places(tournament: Tournament) -> int:
    return max(0, tournament.size - tournament.entries.exclude(status=Status.WAITING).count())
