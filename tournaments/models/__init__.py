"""Events, their entries and invitations, their matches, and the log of acts."""

from tournaments.models.entries import Entry, Invitation, Participant, PartnerRequest, Status
from tournaments.models.play import Act, Match, Side
from tournaments.models.season import Season
from tournaments.models.tournament import Format, Repeat, Stage, Tournament
from tournaments.models.walk_ins import Slip, WalkIn

__all__ = [
    "Act",
    "Entry",
    "Format",
    "Invitation",
    "Match",
    "Participant",
    "PartnerRequest",
    "Repeat",
    "Season",
    "Side",
    "Slip",
    "Stage",
    "Status",
    "Tournament",
    "WalkIn",
]
