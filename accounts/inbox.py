"""What waits for a member's answer, as the corner of every page shows it."""

from dataclasses import dataclass
from datetime import datetime

from accounts.friends import requests_to
from accounts.invitations import invitations_for
from accounts.models import Invitation, User

MOST_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Inbox:
    invitations: list[Invitation]
    friend_requests: int

    @property
    def stamp(self) -> str:
        """Changes whenever the inbox would be drawn differently."""
        return "-".join(map(str, [self.friend_requests, *(each.pk for each in self.invitations)]))


def inbox_of(user: User, now: datetime) -> Inbox:
    return Inbox(list(invitations_for(user, now)[:MOST_SHOWN]), requests_to(user).count())
