"""Running an online event's evening: starting early, waiting longer, and checking somebody in or out.

An act that shuts an entrant out is a ruling: it needs a reason, is refused to an organiser who plays, and
makes any prizes wait for an admin. A press names the round that its page showed, so a late one does nothing.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.social.friends import blocked_with
from tables.refusals import Refused
from tables.store import locks
from tournaments.entry import entering
from tournaments.event import letters
from tournaments.event.changes import entries_of, log, refuse_repeat
from tournaments.event.rights import check_may_rule, organising, ruling
from tournaments.models import Act, Entry, Match, Participant, Stage, Status, Tournament
from tournaments.models.entries import public_name
from tournaments.running import rounds, stoppages

# Checking in keeps a player from other tables, so it cannot be opened days ahead.
EARLIEST_CHECK_IN = timedelta(hours=24)


def open_check_in(tournament_id: int, organiser: User, now: datetime) -> None:
    """The start stays where it is, so nobody loses by it."""
    with organising(tournament_id, organiser, now) as tournament:
        if tournament.is_under_way:
            return
        if tournament.stage != Stage.REGISTRATION:
            raise Refused(_("Registration is not open."))
        if tournament.starts_at - now > EARLIEST_CHECK_IN:
            raise Refused(_("The start is more than a day away. Edit the event, and bring it nearer first."))
        tournament.stage, tournament.due_at = Stage.CHECK_IN, None
        log(tournament, Act.Kind.EARLY_CHECK_IN, now, organiser)
        letters.send_to_concerned(tournament, letters.CHECK_IN, now, organiser)


def add_ten_minutes(
    tournament_id: int, organiser: User, now: datetime, *, after: int = 0, delays: int = 0
) -> None:
    """To the start, the break or a round with real tiles. Two who saw as many `delays` add one in all."""
    with organising(tournament_id, organiser, now) as tournament:
        if after != tournament.round:
            raise Refused(_("Too late: the round has begun."))
        if delays != stoppages.delays(tournament):
            return
        refuse_repeat(tournament, Act.Kind.DELAY, now, organiser, "", round=after)
        if tournament.has_real_tiles and tournament.matches.filter(state=Match.State.LIVE).exists():
            # The TV's clock counts these lines, and the players are in the room.
            log(tournament, Act.Kind.DELAY, now, organiser)
            return
        if tournament.break_ends_at is not None:
            tournament.break_ends_at += stoppages.DELAY
        elif tournament.is_coming and (tournament.has_real_tiles or tournament.stage != Stage.SCHEDULED):
            tournament.starts_at += stoppages.DELAY
        else:
            raise Refused(_("Time can be added before the start, and in a break."))
        log(tournament, Act.Kind.DELAY, now, organiser)
        letters.send_to_concerned(
            tournament, letters.LONGER_BREAK if after else letters.DELAYED, now, organiser
        )


def start_now(
    tournament_id: int, organiser: User, now: datetime, *, after: int = 0, reason: str = ""
) -> None:
    """End the check-in, or the break after that round."""
    with organising(tournament_id, organiser, now) as tournament:
        if after != tournament.round:
            return
        if tournament.stage != Stage.CHECK_IN and tournament.break_ends_at is None:
            raise Refused(_("An event can be started early during its check-in, and in a break."))
        if tournament.paused_at is not None:
            raise Refused(_("Resume the event first."))
        entries = list(entries_of(tournament))
        if not after and sum(entry.is_checked_in for entry in entries) < tournament.least_entrants:
            message = _("This event needs %(least)d entrants who have checked in.")
            raise Refused(message % {"least": tournament.least_entrants})
        if shut_out := [each.user_id for each in missing(tournament, entries)]:
            check_may_rule(tournament, organiser, reason)
            tournament.is_swayed = True
            letters.send_ruling(log(tournament, Act.Kind.SHUT_OUT, now, organiser, reason), shut_out)
        else:
            log(tournament, Act.Kind.START, now, organiser)
        letter = letters.SHORTER_BREAK if after else letters.STARTED
        letters.send_to_concerned(tournament, letter, now, organiser, but=shut_out)
        if after:
            rounds.go_on(tournament, now)
        else:
            tournament.starts_at = now
            rounds.start(tournament, now)


def missing(tournament: Tournament, entries: list[Entry]) -> list[Participant]:
    """Who would miss the next round if it were seated now. Where chips hang on it, a drop-out counts too."""
    if tournament.break_ends_at is not None and rounds.is_last_round(tournament):
        return []
    awaited = (Status.REGISTERED, Status.LEFT) if tournament.is_for_chips else (Status.REGISTERED,)
    return [
        each
        for entry in entries
        if entry.status in awaited and entering.may_check_in(tournament, entry)
        for each in entry.participants.all()
        if not each.is_checked_in
    ]


@transaction.atomic
def check_in(tournament_id: int, organiser: User, now: datetime, *, user_id: int) -> None:
    locks.lock_players([user_id])
    with organising(tournament_id, organiser, now) as tournament:
        found = _participant(tournament, user_id)
        if found.is_checked_in:
            return
        if not entering.may_check_in(tournament, found.entry):
            raise Refused(_("Check-in is not open."))
        # One answer for every cause, since a break, a sanction and a block are the player's own business.
        message = _("%(name)s cannot be checked in at the moment. They may be at another table.")
        unfit = Refused(message % {"name": public_name(found.user)})
        if entering.why_not_play(tournament, found.user, now) or user_id in blocked_with(organiser.pk):
            raise unfit
        try:
            entering.hold(tournament, found.user, now)
        except Refused:
            raise unfit from None
        log(tournament, Act.Kind.CHECK_IN, now, organiser, member=found.user)
        letters.send(tournament, {user_id} - {organiser.pk}, letters.CHECKED_IN, now)


def check_out(tournament_id: int, organiser: User, reason: str, now: datetime, *, user_id: int) -> None:
    """Before they play it undoes a check-in. Afterwards it is as if they had left, with any partner."""
    with ruling(tournament_id, organiser, reason, now) as tournament:
        found = _participant(tournament, user_id)
        if not found.is_checked_in:
            return
        entry = found.entry
        if entry.status == Status.PLAYING:
            entering.leave_tables(entry, entry.user_ids, now)
            entering.release([entry], Status.LEFT)
        else:
            tournament.participants.filter(pk=found.pk).update(is_checked_in=False)
        tournament.is_swayed = True
        act = log(tournament, Act.Kind.CHECK_OUT, now, organiser, reason, member=found.user)
        letters.send_ruling(act, [user_id], letters.CHECKED_OUT)
        letters.send_ruling(act, set(entry.user_ids) - {user_id}, letters.PARTNER_CHECKED_OUT)


def _participant(tournament: Tournament, user_id: int) -> Participant:
    found = tournament.participants.select_related("user", "entry").filter(user=user_id).first()
    if found is None:
        raise Refused(_("That member is not entered in this event."))
    return found
