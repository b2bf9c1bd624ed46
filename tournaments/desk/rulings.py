"""What an organiser can do to a running event. Each act has a reason, and goes in the event's log."""

from datetime import datetime
from decimal import Decimal

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.moderation.sanctions import Kind, why_barred
from accounts.social.friends import blocked_with
from tables.refusals import Refused
from tournaments.entry import entering
from tournaments.event import letters
from tournaments.event.changes import entries_of, log, refuse_repeat
from tournaments.event.rights import ruling
from tournaments.models import Act, Entry, Match, Stage, Status, Tournament
from tournaments.running import ending, rounds, stoppages

PENALTIES = [Decimal(halves) / 2 for halves in range(1, 13)]
MOST_ANNOUNCEMENTS_FOR_A_CLUB = 50


def announce(tournament_id: int, organiser: User, reason: str, now: datetime) -> None:
    with ruling(tournament_id, organiser, reason, now) as tournament:
        refuse_repeat(tournament, Act.Kind.ANNOUNCEMENT, now, organiser, reason)
        if muted := why_barred(organiser.pk, Kind.CHAT_MUTE, now):
            raise Refused(muted)
        made = tournament.acts.filter(kind=Act.Kind.ANNOUNCEMENT)
        if tournament.club_id and made.count() >= MOST_ANNOUNCEMENTS_FOR_A_CLUB:
            message = _("A club's event has %(most)d announcements at most.")
            raise Refused(message % {"most": MOST_ANNOUNCEMENTS_FOR_A_CLUB})
        log(tournament, Act.Kind.ANNOUNCEMENT, now, organiser, reason)
        readers = set(tournament.participants.values_list("user_id", flat=True)) - blocked_with(organiser.pk)
        letters.send(tournament, readers, letters.ANNOUNCEMENT, now, text=reason)


def pause(tournament_id: int, organiser: User, reason: str, now: datetime) -> None:
    """Stop every table, and the check-in or the break."""
    with ruling(tournament_id, organiser, reason, now) as tournament:
        if tournament.has_real_tiles or not tournament.is_under_way or tournament.paused_at is not None:
            raise Refused(_("There is nothing to pause."))
        tournament.paused_at = now
        stoppages.stop_tables(tournament, now)
        log(tournament, Act.Kind.PAUSE, now, organiser, reason)


def resume(tournament_id: int, organiser: User, reason: str, now: datetime) -> None:
    with ruling(tournament_id, organiser, reason, now) as tournament:
        if tournament.paused_at is None:
            raise Refused(_("This event is not paused."))
        stoppages.restart(tournament, now)
        log(tournament, Act.Kind.RESUMPTION, now, organiser, reason)


def penalise(
    tournament_id: int, organiser: User, reason: str, now: datetime, *, entry: int, points: Decimal
) -> None:
    with ruling(tournament_id, organiser, reason, now) as tournament:
        if points not in PENALTIES:
            raise Refused(_("A penalty is from ½ to 6 points, in halves."))
        found = _entrant(tournament, entry)
        refuse_repeat(tournament, Act.Kind.PENALTY, now, organiser, reason, entry=found, points=points)
        act = log(tournament, Act.Kind.PENALTY, now, organiser, reason, entry=found, points=points)
        letters.send_ruling(act, found.user_ids)


def reverse_penalty(tournament_id: int, organiser: User, reason: str, now: datetime, *, penalty: int) -> None:
    with ruling(tournament_id, organiser, reason, now) as tournament:
        given = tournament.acts.filter(pk=penalty, kind=Act.Kind.PENALTY, reversal=None).first()
        if given is None or given.entry is None:
            raise Refused(_("There is no such penalty, or it has been reversed."))
        details = {"entry": given.entry, "points": given.points, "reverses": given}
        act = log(tournament, Act.Kind.REVERSAL, now, organiser, reason, **details)
        letters.send_ruling(act, given.entry.user_ids)


def disqualify(tournament_id: int, organiser: User, reason: str, now: datetime, *, entry: int) -> None:
    """The entrant loses their rank, and their fee stays in the pool. Their opponents' results stand."""
    with ruling(tournament_id, organiser, reason, now) as tournament:
        found = _entrant(tournament, entry)
        is_all_played = tournament.break_ends_at is not None and rounds.is_last_round(tournament)
        if not is_all_played and (found.status == Status.PLAYING or found.is_checked_in):
            tournament.is_swayed = True
        entering.leave_tables(found, found.user_ids, now)
        entering.release([found], Status.DISQUALIFIED)
        act = log(tournament, Act.Kind.DISQUALIFICATION, now, organiser, reason, entry=found)
        letters.send_ruling(act, found.user_ids)


def replay(tournament_id: int, organiser: User, reason: str, now: datetime, *, match: int) -> None:
    """Void a table of the current round, finished or not, and deal it again."""
    with ruling(tournament_id, organiser, reason, now) as tournament:
        current = tournament.matches.filter(round=tournament.round).exclude(state=Match.State.VOID)
        found = current.filter(pk=match, table__isnull=False).first()
        if found is None:
            raise Refused(_("Only a table of the current round can be replayed."))
        tournament.is_swayed = True
        log(tournament, Act.Kind.REPLAY, now, organiser, reason, match=found)
        rounds.replay(tournament, found, now)


def cancel(tournament_id: int, organiser: User, reason: str, now: datetime) -> None:
    with ruling(tournament_id, organiser, reason, now) as tournament:
        log(tournament, Act.Kind.CANCELLATION, now, organiser, reason)
        ending.cancel(tournament, now, organiser)


def _entrant(tournament: Tournament, entry_id: int) -> Entry:
    entry = entries_of(tournament).filter(pk=entry_id).first()
    if tournament.stage != Stage.PLAYING or entry is None or not entry.has_played:
        raise Refused(_("Only an entrant who has been seated can be ruled on."))
    if entry.status == Status.DISQUALIFIED:
        raise Refused(_("That entrant has been disqualified."))
    return entry
