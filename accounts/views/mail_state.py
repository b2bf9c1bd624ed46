"""What became of the last mail that a browser caused, as a part of its page."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from weakref import WeakKeyDictionary

from django.contrib.sessions.backends.base import SessionBase
from django.template.loader import render_to_string

from accounts import mail
from accounts.parts import Part, Reader, Sight

# The sockets whose mail has gone. It cannot come back, so nothing more is asked for them.
_sent: WeakKeyDictionary[SessionBase, mail.State] = WeakKeyDictionary()


def sight_of(state: mail.State) -> Sight:
    return Sight(state.value, partial(render_to_string, "accounts/mail_words.html", {"state": state}))


def _look(readers: Sequence[Reader], now: datetime) -> list[Sight]:
    return [sight_of(_sent.get(reader.session) or _read(reader.session, now)) for reader in readers]


def _read(session: SessionBase, now: datetime) -> mail.State:
    if (state := mail.last_state(session, now)) is mail.State.SENT:
        _sent[session] = state
    return state


PART = Part(_look, every_seconds=2)
