from accounts.models.relations import Block, Friendship, Invitation
from accounts.models.user import User

__all__ = ["Block", "Friendship", "Invitation", "User"]
