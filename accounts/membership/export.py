"""All that the site holds on one member, for them to download."""

from datetime import datetime
from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.db.models import F, Q

from accounts import notices
from accounts.models import Block, Friendship, Invitation, User
from accounts.plumbing.providers import ask_by_name

_FIELDS = (
    *("id", "username", "email", "date_of_birth", "date_joined", "terms_accepted_at", "last_login"),
    *("last_seen", "break_until", "vip_until", "xp", "level", "frame", "felt", "title", "is_staff"),
    *("language", "face", "takes_treats", "guest_since"),
)


def data_of(user: User, now: datetime) -> dict[str, Any]:
    """Other people appear by name alone, and secrets (the password, two-factor keys) not at all."""
    either = Q(sender=user, recipient__is_banned=False) | Q(recipient=user, sender__is_banned=False)
    blocks = Block.objects.filter(blocker=user, blocked__is_banned=False)
    names = {"by": F("sender__username"), "to": F("recipient__username")}
    linked = SocialAccount.objects.filter(user=user)
    return {
        "exported_at": now,
        "account": {field: getattr(user, field) for field in _FIELDS},
        "groups": list(user.groups.values_list("name", flat=True)),
        "email_addresses": list(
            EmailAddress.objects.filter(user=user).values("email", "verified", "primary")
        ),
        "linked_accounts": list(linked.values("provider", "uid", "extra_data", "date_joined", "last_login")),
        "two_factor": list(
            Authenticator.objects.filter(user=user).values("type", "created_at", "last_used_at")
        ),
        "friendships": list(Friendship.objects.filter(either).values("asked_at", "accepted_at", **names)),
        "invitations": list(Invitation.objects.filter(either).values("url", "expires_at", **names)),
        "blocks": list(blocks.values("blocked_at", name=F("blocked__username"))),
        "messages": notices.export(user),
        **ask_by_name("DATA_EXPORTS", user),
    }
