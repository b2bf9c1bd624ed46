"""What an event writes to members."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import datetime
from uuid import uuid4

from django.contrib.auth.models import Permission
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_noop

from accounts import notices
from accounts.clubs.rights import roles_among
from accounts.models import User
from accounts.social.friends import blocked_with
from tournaments.event.invitees import to_write_to
from tournaments.event.rights import named_organisers
from tournaments.models import Act, Participant, Tournament

INVITED = gettext_noop("You are invited to %(event)s, which starts on %(start)s.")
PARTNER_ASKED = gettext_noop("%(name)s asks you to be their partner in %(event)s.")
PARTNER_AGREED = gettext_noop("%(name)s has agreed to be your partner in %(event)s.")
PARTNER_DECLINED = gettext_noop("%(name)s cannot be your partner in %(event)s.")
PARTNER_WITHDREW = gettext_noop("Your partner has taken your pair out of %(event)s.")
PROMOTED = gettext_noop("A place has come free in %(event)s, and it is yours.")
MOVED = gettext_noop("%(event)s has been moved to %(start)s.")
REMINDER = gettext_noop("%(event)s starts on %(start)s. Check in during the last %(minutes)s minutes.")
CHECK_IN = gettext_noop("Check-in is open for %(event)s. Check in before %(start)s to keep your place.")
DELAYED = gettext_noop("%(event)s is waiting ten minutes more, and now starts on %(start)s.")
LONGER_BREAK = gettext_noop("The break in %(event)s is ten minutes longer.")
STARTED = gettext_noop("%(event)s has started early.")
SHORTER_BREAK = gettext_noop("The break in %(event)s has been ended early.")
CHECKED_IN = gettext_noop(
    "An organiser has checked you in to %(event)s. Keep the site open, or leave the event if you cannot play."
)
CHECKED_OUT = gettext_noop("An organiser has checked you out of %(event)s: %(reason)s")
PARTNER_CHECKED_OUT = gettext_noop("An organiser has checked your partner out of %(event)s: %(reason)s")
NO_CHECK_IN = gettext_noop(
    "%(event)s went ahead without you, as you had not checked in. Any fee was returned."
)
NO_PLACE = gettext_noop("No place came free for you in %(event)s. Any fee was returned.")
ENDED_EARLY = gettext_noop("%(event)s ended before you were seated. Any fee was returned.")
FORFEITED = gettext_noop("You were away from your table in %(event)s, so you have dropped out.")
KNOCKED_OUT = gettext_noop("You are out of %(event)s, and free to sit at other tables.")
RULED_ON = gettext_noop("An organiser of %(event)s has made a ruling on you: %(reason)s")
ANNOUNCEMENT = gettext_noop("From the organiser of %(event)s: %(text)s")
CANCELLED = gettext_noop("%(event)s has been cancelled. Any fee was returned.")
TO_CONFIRM = gettext_noop("The prizes of %(event)s are waiting for an admin to confirm them.")
PRIZE = gettext_noop("You finished %(event)s in place %(rank)s, and won %(chips)s chips.")
PLACED = gettext_noop("You finished %(event)s in place %(rank)s.")
WITHOUT_THE_REASON = {
    RULED_ON: gettext_noop("An organiser of %(event)s has made a ruling on you."),
    CHECKED_OUT: gettext_noop("An organiser has checked you out of %(event)s."),
    PARTNER_CHECKED_OUT: gettext_noop("An organiser has checked your partner out of %(event)s."),
}


def send(
    tournament: Tournament, user_ids: Iterable[int], template: str, now: datetime, **params: str | int
) -> None:
    """An entrant who has left the event's club hears only of a cancellation, which returns their fee."""
    if tournament.club_id and template != CANCELLED:
        user_ids = roles_among(tournament.club_id, list(user_ids))
    notices.send_many([_draft(tournament, user_id, template, params) for user_id in user_ids], now)


def send_to_all(tournament: Tournament, template: str, now: datetime, **params: str | int) -> None:
    send(tournament, tournament.participants.values_list("user_id", flat=True), template, now, **params)


def send_ruling(act: Act, user_ids: Collection[int], template: str = RULED_ON) -> None:
    """Across a block, the reader learns of the act but gets none of its author's words."""
    spared = set(user_ids)
    if act.reason and act.author_id:
        spared &= blocked_with(act.author_id)
    if readers := set(user_ids) - spared:
        send(act.tournament, readers, template, act.at, reason=act.reason)
    if spared:
        send(act.tournament, spared, WITHOUT_THE_REASON[template], act.at)


def send_once(
    tournament: Tournament, user_ids: Iterable[int], template: str, topic: str, now: datetime, **params: str
) -> None:
    """For what one member can set off again and again. A reader gets one letter on a topic of an event."""
    key = f"tournament:{tournament.pk}:{topic}"
    notices.send_many(
        [replace(_draft(tournament, each, template, params), key=key) for each in user_ids], now
    )


def send_to_concerned(
    tournament: Tournament, template: str, now: datetime, author: User | None, but: Collection[int] = ()
) -> None:
    """To the entrants, the other organisers and, before play, those who are invited or seek a partner."""
    readers = set(tournament.participants.values_list("user_id", flat=True))
    organisers = named_organisers(tournament).exclude(pk=author.pk if author else 0)
    readers.update(organisers.values_list("pk", flat=True))
    if tournament.is_coming:
        readers |= to_write_to(tournament, tournament.invitations.all())
        readers.update(*tournament.partner_requests.values_list("sender_id", "recipient_id"))
    send(tournament, readers.difference(but), template, now)


def send_places(tournament: Tournament, participants: Iterable[Participant], now: datetime) -> None:
    drafts = [
        _draft(tournament, each.user_id, PRIZE if each.prize else PLACED, {"rank": rank, "chips": each.prize})
        for each in participants
        if (rank := each.entry.rank) is not None
    ]
    notices.send_many(drafts, now)


def call_admins(tournament: Tournament, now: datetime) -> None:
    """Nothing else would bring one to the prizes that wait."""
    right = Permission.objects.filter(content_type__app_label="tournaments", codename="confirm_prizes")
    may = Q(is_superuser=True) | Q(groups__permissions__in=right) | Q(user_permissions__in=right)
    admins = User.objects.members().filter(may, is_staff=True).values_list("pk", flat=True).distinct()
    url = reverse("admin:tournaments_tournament_act", args=[tournament.pk, "confirm"])
    notices.send_many([replace(_draft(tournament, each, TO_CONFIRM, {}), url=url) for each in admins], now)


def _draft(tournament: Tournament, user_id: int, template: str, params: notices.Params) -> notices.Draft:
    # Any key will do: a letter is written in the transaction of the change that it tells of.
    return notices.Draft(
        user_id,
        template,
        {"event": tournament.name, "start": tournament.starts_at, **params},
        tournament.get_absolute_url(),
        key=f"tournament:{uuid4().hex}",
    )
