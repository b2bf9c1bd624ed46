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
from accounts.models.reach import Call, CallKind, Hours, Push, PushAddress, PushKey, Wish
from accounts.models.relations import Block, Friendship, Invitation
from accounts.models.rights import StandardRights
from accounts.models.user import BreakAddress, User

__all__ = [
    "Appeal",
    "Block",
    "BreakAddress",
    "Call",
    "CallKind",
    "Club",
    "ClubAnnouncement",
    "ClubArrival",
    "ClubLink",
    "ClubMember",
    "ClubOutsider",
    "FormerAddress",
    "Friendship",
    "Hours",
    "Invitation",
    "Mail",
    "Notice",
    "OrganiserRequest",
    "Push",
    "PushAddress",
    "PushKey",
    "Report",
    "Sanction",
    "StaffAct",
    "StandardRights",
    "Summons",
    "User",
    "Wish",
]
