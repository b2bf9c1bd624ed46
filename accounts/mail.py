"""Mail is stored by the request that makes it, and sent by the worker.

One worker at a time talks to the mail server, and never inside a transaction. So a server that hangs holds
up one task for one time-out, and nothing else. A worker that dies in mid-send may cause a second copy.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from enum import StrEnum
from smtplib import SMTPDataError, SMTPRecipientsRefused

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.sessions.backends.base import SessionBase
from django.core.mail import EmailMessage, get_connection
from django.db.models import Q, QuerySet

from accounts.models import Mail, User
from accounts.plumbing.compiled import compiled
from accounts.plumbing.providers import ask_each

logger = logging.getLogger(__name__)

# As long as the links in it work.
KEPT_FOR = timedelta(days=3)
# A refusal may be the mail server's own mistake, so it too is tried again for a while.
REFUSED_KEPT_FOR = timedelta(hours=1)
FIRST_PAUSE = timedelta(seconds=15)
LONGEST_PAUSE = timedelta(minutes=5)
CLAIM = timedelta(minutes=3)
AT_ONCE = 20

_LAST_MAIL = "last_mail"


class State(StrEnum):
    """What became of a mail, as its page tells it."""

    UNKNOWN = ""
    WAITING = "waiting"
    DELAYED = "delayed"
    REFUSED = "refused"
    SENT = "sent"
    PRINTED = "printed"
    NO_MAIL = "no_mail"


_WITHOUT_SERVER = {
    "config.backends.mail.Unsent": State.NO_MAIL,
    "django.core.mail.backends.console.EmailBackend": State.PRINTED,
}


def can_be_sent() -> bool:
    return _WITHOUT_SERVER.get(settings.EMAIL_BACKEND) is not State.NO_MAIL


def has_server() -> bool:
    return settings.EMAIL_BACKEND not in _WITHOUT_SERVER


def confirmed_address(user: User) -> str:
    """Where a member's mail goes. Empty if they have confirmed none."""
    confirmed = EmailAddress.objects.get_verified(user)
    return str(confirmed.email) if confirmed else ""


def queue(address: str, subject: str, body: str, reader: User | None, now: datetime) -> Mail:
    """Store a mail for the worker. Ask `has_server` first."""
    return Mail.objects.create(
        user=reader, address=address, subject=subject, body=body, due_at=now, expires_at=now + KEPT_FOR
    )


def post(message: EmailMessage, reader: User | None, session: SessionBase, now: datetime) -> None:
    """Store a mail for the worker, and note in the session which one it was."""
    if not has_server():
        # There is nothing to wait for, and a worker's log would blank the link.
        message.send()
        return
    [address] = message.to
    stored = queue(address, str(message.subject), str(message.body), reader, now)
    session[_LAST_MAIL] = [stored.pk, now.timestamp()]


def last_state(session: SessionBase, now: datetime) -> State:
    """Of the last mail that this browser caused."""
    if state := _WITHOUT_SERVER.get(settings.EMAIL_BACKEND):
        return state
    mail_id, posted_at = session.get(_LAST_MAIL, (0, 0))
    return state_of(mail_id, posted_at, now)


def state_of(mail_id: int, posted_at: float, now: datetime) -> State:
    fault = Mail.objects.filter(pk=mail_id).values_list("fault", flat=True).first()
    if fault is not None:
        return State.DELAYED if fault == Mail.Fault.DEFERRED else State(fault or State.WAITING)
    # After that long, a row that is gone may have been given up.
    return State.SENT if now.timestamp() - posted_at < REFUSED_KEPT_FOR.total_seconds() else State.UNKNOWN


def send_due(clock: Callable[[], datetime]) -> None:
    """The clock is read for each mail, as the one before may have been slow."""
    for _ in range(AT_ONCE):
        mail = _claim(clock())
        if mail is None or not _try(mail, clock):
            return


def drop_expired(now: datetime) -> None:
    if count := Mail.objects.filter(expires_at__lte=now).delete()[0]:
        logger.error("%d mails could not be sent in time, and were dropped", count)


def erase(user: User, now: datetime) -> None:
    addresses = EmailAddress.objects.filter(user=user).values("email")
    Mail.objects.filter(Q(user=user) | Q(user=None, address__in=addresses)).delete()


def _due(now: datetime) -> QuerySet[Mail]:
    return Mail.objects.filter(due_at__lte=now, expires_at__gt=now)


@compiled
def _first_due(now: datetime) -> QuerySet[Mail]:
    """Somebody is waiting for a mail that is no call, so it goes first."""
    due = _due(now).select_related("call").alias(is_call=Q(call__isnull=False))
    return due.order_by("is_call", "due_at", "pk")[:1]


def _claim(now: datetime) -> Mail | None:
    mail = next(iter(_first_due(now)), None)
    if mail is None or Mail.objects.filter(claimed_until__gt=now).exists():
        return None
    is_ours = _due(now).filter(pk=mail.pk).exclude(claimed_until__gt=now).update(claimed_until=now + CLAIM)
    return mail if is_ours else None


def _try(mail: Mail, clock: Callable[[], datetime]) -> bool:
    """Says whether the server is worth asking about the next mail."""
    if (message := _written(mail, clock())) is None:
        Mail.objects.filter(pk=mail.pk).delete()
        return True
    server = message.connection = get_connection()
    try:
        server.open()
        message.send()
    except (SMTPRecipientsRefused, SMTPDataError, ValueError) as fault:
        _put_off(mail, fault, clock(), Mail.Fault.REFUSED if _is_final(fault) else Mail.Fault.DEFERRED)
    except OSError as fault:
        _put_off(mail, fault, now := clock(), Mail.Fault.DELAYED)
        # The others would meet the same, each after a time-out of its own.
        Mail.objects.filter(due_at__lte=now).update(due_at=now + FIRST_PAUSE, fault=Mail.Fault.DELAYED)
        return False
    else:
        Mail.objects.filter(pk=mail.pk).delete()
    finally:
        # A mail that was accepted is sent, whatever becomes of the goodbye.
        with suppress(OSError):
            server.close()
    return True


def _written(mail: Mail, now: datetime) -> EmailMessage | None:
    if mail.call is None:
        return EmailMessage(mail.subject, mail.body, to=[mail.address])
    written: list[EmailMessage | None] = ask_each("WRITE_CALL", mail.call, now)
    return written[0]


def _is_final(fault: Exception) -> bool:
    if isinstance(fault, SMTPRecipientsRefused):
        return all(code >= 500 for code, _text in fault.recipients.values())
    return not isinstance(fault, SMTPDataError) or fault.smtp_code >= 500


def _put_off(mail: Mail, fault: Exception, now: datetime, kind: Mail.Fault) -> None:
    is_refused = kind == Mail.Fault.REFUSED
    # The fault's own text may quote the address.
    logger.warning("Mail %d was not sent, and will be tried again: %s", mail.pk, type(fault).__name__)
    Mail.objects.filter(pk=mail.pk).update(
        due_at=now + min(FIRST_PAUSE * 2 ** min(mail.attempts, 10), LONGEST_PAUSE),
        expires_at=min(mail.expires_at, now + REFUSED_KEPT_FOR) if is_refused else mail.expires_at,
        claimed_until=None,
        attempts=mail.attempts + 1,
        fault=kind,
    )
