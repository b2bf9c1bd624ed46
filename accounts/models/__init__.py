"""Users and their relations, clubs, notices, mail, and what moderators work with."""

from accounts.models.clubs import (
    Club,
    ClubAnnouncement,
    ClubArrival,
    ClubLink,
    ClubMember,
    ClubOutsider,
    OrganiserRequest,
)
from accounts.models.mail import Mail
from accounts.models.moderation import Appeal, FormerAddress, Report, Sanction, StaffAct
from accounts.models.notices import Notice, Summons
from accounts.models.relations import Block, Friendship, Invitation
from accounts.models.rights import StandardRights
from accounts.models.user import BreakAddress, User

__all__ = [
    "Appeal",
    "Block",
    "BreakAddress",
    "Club",
    "ClubAnnouncement",
    "ClubArrival",
    "ClubLink",
    "ClubMember",
    "ClubOutsider",
    "FormerAddress",
    "Friendship",
    "Invitation",
    "Mail",
    "Notice",
    "OrganiserRequest",
    "Report",
    "Sanction",
    "StaffAct",
    "StandardRights",
    "Summons",
    "User",
]
