"""A call as a mail, and the link by which its reader stops them."""

from datetime import datetime

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.signing import Signer
from django.template.loader import render_to_string
from django.urls import reverse

from accounts import mail
from accounts.models import Call
from accounts.reach import occasions

# The salt is no module's path: links in people's mailboxes were signed with it.
_SALT = "unsubscribe"


def write(call: Call, now: datetime) -> EmailMessage | None:
    """`accounts.mail` asks before each attempt. None drops the mail."""
    address, occasion = mail.confirmed_address(call.user), occasions.still_true(call, now, by_mail=True)
    if not address or occasion is None:
        return None
    stop = settings.SITE_URL + reverse("unsubscribe", args=[ticket_for(call.user_id, call.kind)])
    # A mail is often opened in a browser that is signed out, for which a closed club's pages do not exist.
    path = reverse("account_login", query={"next": occasion.path})
    with occasions.as_read_by(call.user):
        title, text = occasion.words()
        context = {"text": text, "site": settings.SITE_URL, "path": path, "stop": stop}
        body = render_to_string("reach/mail.txt", context)
    headers = {
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    return EmailMessage(settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + title, body, to=[address], headers=headers)


def ticket_for(user_id: int, kind: str) -> str:
    """It can stop mail, and nothing else, so it never expires."""
    return Signer(salt=_SALT, sep=".").sign(f"{user_id}-{kind}")


def read_ticket(ticket: str) -> tuple[int, str]:
    """Raises `BadSignature`."""
    user_id, kind = Signer(salt=_SALT, sep=".").unsign(ticket).split("-")
    return int(user_id), kind
