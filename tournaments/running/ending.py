"""How an event ends: with ranks and prizes, or cancelled with refunds."""

from datetime import datetime

from django.db.models import Q

from accounts import notices
from accounts.models import ClubLink, User
from accounts.moderation.sanctions import Kind, Sanction
from tables.play import settlement
from tournaments.entry import entering
from tournaments.event import letters, pool
from tournaments.event.changes import entries_of, log
from tournaments.event.scorebook import Scorebook
from tournaments.models import Act, Entry, Match, Participant, Stage, Tournament
from tournaments.rules import prizes
from tournaments.running import scheduling


def finish(tournament: Tournament, now: datetime) -> None:
    """Pay the prizes, unless a ruling may have changed who gets them, or a winner is under a sanction."""
    pool.lock(tournament, tournament.participants.values_list("user_id", flat=True))
    # Not by status: a late entrant may have been admitted to a round that then found nobody to play them.
    unseated = list(entries_of(tournament).filter(sides=None))
    letters.send(tournament, entering.members_of(unseated), letters.ENDED_EARLY, now)
    entering.remove(tournament, unseated, now)
    book, chips = Scorebook.of(tournament), pool.size(tournament)
    won = prizes.split(chips, tournament.shares, book.standings())
    unruled = prizes.split(chips, tournament.shares, book.without_rulings().standings())
    if won and (tournament.is_swayed or unruled != won or won.keys() & under_sanction(tournament, now)):
        _close(tournament, Stage.CONFIRMING, now)
        letters.call_admins(tournament, now)
    else:
        award(tournament, now)


def under_sanction(tournament: Tournament, now: datetime) -> set[int]:
    """The entrants whose prize only an admin can release."""
    kinds = [Kind.SUSPENSION, Kind.STAKE_BAR] if tournament.fee else [Kind.SUSPENSION]
    sanctioned = Sanction.objects.in_force(now).filter(kind__in=kinds).values("user")
    return set(tournament.participants.filter(user__in=sanctioned).values_list("entry_id", flat=True))


def award(tournament: Tournament, now: datetime) -> None:
    standings = Scorebook.of(tournament).standings()
    if all(standing.rank is None for standing in standings):
        log(tournament, Act.Kind.UNPLAYED, now)
        cancel(tournament, now)
        return
    won = prizes.split(pool.size(tournament), tournament.shares, standings)
    entries = entries_of(tournament).in_bulk()
    participants = []
    for standing in standings:
        entry = entries[standing.entrant]
        entry.rank = standing.rank
        # The tickets are random, so a pair's odd chip goes by chance.
        members = sorted(entry.participants.all(), key=lambda each: each.ticket)
        for member, chips in zip(
            members, prizes.apportion(won.get(entry.pk, 0), [1] * len(members)), strict=True
        ):
            member.prize = chips
        participants += members
    winners = [each for each in participants if each.prize]
    Entry.objects.bulk_update(entries.values(), ["rank"], batch_size=200)
    Participant.objects.bulk_update(winners, ["prize"], batch_size=200)
    pool.pay(tournament, winners, now)
    letters.send_places(tournament, participants, now)
    _close(tournament, Stage.FINISHED, now)


def finish_without_prizes(tournament: Tournament, now: datetime) -> None:
    """For an event with real tiles. Call it again after a correction."""
    ranks = [Entry(pk=each.entrant, rank=each.rank) for each in Scorebook.of(tournament).standings()]
    Entry.objects.bulk_update(ranks, ["rank"], batch_size=200)
    _close(tournament, Stage.FINISHED, now)


def lapse(tournament: Tournament, now: datetime) -> None:
    """End an event with real tiles that was left. What was played counts, and its series goes on."""
    log(tournament, Act.Kind.LAPSE, now)
    has_totals = Q(state=Match.State.FINISHED) | Q(slips__isnull=False)
    if tournament.matches.filter(has_totals, code__isnull=False).exists():
        finish_without_prizes(tournament, now)
    else:
        cancel(tournament, now)


def cancel(tournament: Tournament, now: datetime, author: User | None = None) -> None:
    """Cancelling one event of a series leaves the series running."""
    if tournament.is_coming:
        scheduling.schedule_next(tournament, now)
    live = tournament.matches.filter(state=Match.State.LIVE)
    for table_id in live.exclude(table=None).order_by("table_id").values_list("table_id", flat=True):
        settlement.void(table_id, now)
    live.update(state=Match.State.VOID)
    if tournament.stage == Stage.PLAYING:
        for user_id in tournament.participants.filter(is_checked_in=True).values_list("user_id", flat=True):
            notices.dismiss_summons(user_id)
    pool.return_all(tournament, now)
    letters.send_to_concerned(tournament, letters.CANCELLED, now, author)
    _close(tournament, Stage.CANCELLED, now)


def _close(tournament: Tournament, stage: Stage, now: datetime) -> None:
    tournament.stage = stage
    tournament.ended_at = tournament.ended_at or now
    tournament.due_at = tournament.paused_at = tournament.stalled_at = tournament.break_ends_at = None
    tournament.participants.update(is_checked_in=False)
    tournament.partner_requests.all().delete()
    # Addresses may be those of people who never joined the site, so they are kept only while of use.
    tournament.invitations.filter(user=None).delete()
    if tournament.club_id:
        # Each event's link is a way into the club, and nobody would remember to revoke the old ones.
        ClubLink.objects.filter(club=tournament.club_id, path=tournament.get_absolute_url()).delete()
