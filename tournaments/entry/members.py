"""What the apps below ask of tournaments about one member."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Club, User
from accounts.plumbing.compiled import compiled
from tables.seats.people import leave_all
from tables.store import locks
from tournaments.entry import entering
from tournaments.event.invitees import invitations_to
from tournaments.event.pool import claims
from tournaments.models import Act, Entry, Invitation, Participant, PartnerRequest, Tournament, WalkIn
from tournaments.models.entries import UNPLAYED
from tournaments.models.tournament import OVER, UNDER_WAY

__all__ = [
    "claims",
    "erase",
    "export",
    "leave_club",
    "show_name",
    "why_not_sit",
    "withdraw",
    "withdraw_from_paid",
]


def why_not_sit(user: User, now: datetime) -> str:
    name = next(iter(_checked_in_to(user.pk)), None)
    if name is None:
        return ""
    return _("You are checked in to %(event)s. Leave it if you want to play elsewhere.") % {"event": name}


@compiled
def _checked_in_to(user_id: int) -> QuerySet[Participant, str]:
    held = Participant.objects.filter(user=user_id, is_checked_in=True)
    return held.values_list("tournament__name", flat=True)


def show_name(user: User, now: datetime) -> None:
    """Have the open pages of the member's events drawn again. Afterwards, since events are locked first."""

    def redraw() -> None:
        entered = Participant.objects.filter(user=user.pk).values_list("tournament", flat=True)
        for pk in [*entered, *WalkIn.objects.filter(member=user.pk).values_list("tournament", flat=True)]:
            Tournament.objects.filter(pk=pk).update(version=F("version") + 1)

    transaction.on_commit(redraw, robust=True)


def withdraw(user: User, now: datetime) -> None:
    """Leave every event, as for a break or a deleted account."""
    locked = _lock_events(user, Tournament.objects.all())
    if locked:
        # Tables are locked before wallets, and a refund locks the wallet.
        leave_all(user, now)
    for pk in locked:
        entering.withdraw(pk, user, now)
    PartnerRequest.objects.filter(Q(sender=user) | Q(recipient=user)).delete()


def withdraw_from_paid(user: User, now: datetime) -> None:
    """Leave every event with a fee, on a bar from staked tables."""
    _withdraw_from(Tournament.objects.filter(fee__gt=0), user, now)


def leave_club(club: Club, user: User, now: datetime) -> None:
    """Removing an entrant from the club shuts them out as a ruling would, so any prizes then wait."""
    entered = Tournament.objects.filter(pk__in=_lock_events(user, club.events.all()))
    still_in = Q(participants__is_checked_in=True) | Q(participants__entry__status__in=UNPLAYED)
    entered.filter(still_in, participants__user=user, stage__in=UNDER_WAY).update(is_swayed=True)
    _withdraw_from(club.events.all(), user, now)
    Invitation.objects.filter(tournament__club=club, user=user).delete()


def _withdraw_from(events: QuerySet[Tournament], user: User, now: datetime) -> None:
    locked = _lock_events(user, events)
    for entry in Entry.objects.filter(tournament__in=locked, participants__user=user):
        entering.leave_tables(entry, [user.pk], now)
    for pk in locked:
        entering.withdraw(pk, user, now)
    PartnerRequest.objects.filter(Q(sender=user) | Q(recipient=user), tournament__in=events).delete()


def erase(user: User, now: datetime) -> None:
    """Results stay, under the account's anonymous name, as others' standings rest on them."""
    # An invitation to their address stays: its going would tell the organiser whose it was.
    Invitation.objects.filter(user=user).delete()
    Tournament.organisers.through.objects.filter(user=user).delete()
    Act.objects.filter(Q(entry__participants__user=user) | Q(member=user)).update(reason="")
    # Pages that are open ask for a newer version.
    Tournament.objects.filter(participants__user=user).update(version=F("version") + 1)


def export(user: User) -> dict[str, Any]:
    entered = Participant.objects.filter(user=user).select_related("tournament__season", "entry")
    rulings = Act.objects.filter(
        Q(entry__participants__user=user) | Q(member=user) | Q(author=user)
    ).distinct()
    invited_to = Tournament.objects.filter(pk__in=invitations_to(user.pk).values("tournament"))
    return {
        "entries": [
            {
                "event": each.tournament.name,
                "url": each.tournament.get_absolute_url(),
                "entered_at": each.entry.entered_at.isoformat(),
                "status": each.entry.status,
                "fee": each.tournament.fee,
                "rank": each.entry.rank,
                "prize": each.prize,
                "season": each.tournament.season and each.tournament.season.name,
            }
            for each in entered
        ],
        "invited_to": list(invited_to.values_list("name", flat=True)),
        "organised": list(user.organised.values_list("name", flat=True)),
        "rulings": [
            {"event": act.tournament.name, "at": act.at.isoformat(), "act": act.kind, "reason": act.reason}
            for act in rulings.select_related("tournament").order_by("pk")
        ],
    }


def _lock_events(user: User, among: QuerySet[Tournament]) -> list[int]:
    """The player's lock comes first, so that an entry which is being made is waited for, and found."""
    locks.lock_players([user.pk])
    entered = Participant.objects.filter(user=user).values("tournament")
    events = among.filter(pk__in=entered).exclude(stage__in=OVER)
    return list(events.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True))
