from accounts.models.notices import Notice, Summons
from accounts.models.relations import Block, Friendship, Invitation
from accounts.models.user import User

__all__ = ["Block", "Friendship", "Invitation", "Notice", "Summons", "User"]
