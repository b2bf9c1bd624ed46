from types import SimpleNamespace

import pytest
from channels.layers import get_channel_layer
from django.utils import timezone

heard = SimpleNamespace()


def on_joined(user, now):
    heard.joined.append(user.pk)


def on_withdrawal(user, now):
    heard.withdrawn.append(user.pk)


def on_erasure(user, now):
    heard.erased.append((user.pk, user.username))


def fail(*arguments):
    raise RuntimeError("A higher app failed.")


@pytest.fixture
def now():
    return timezone.now()


@pytest.fixture
def providers(settings):
    """Stands in for the higher apps, and notes whom each was told of."""
    heard.joined, heard.withdrawn, heard.erased = [], [], []
    settings.ON_MEMBER_JOINED = [f"{__name__}.on_joined"]
    settings.ON_WITHDRAWAL = [f"{__name__}.on_withdrawal"]
    settings.ON_ERASURE = [f"{__name__}.on_erasure"]
    return heard


@pytest.fixture
def on_publish(monkeypatch):
    """Takes a function, which is then called in place of the channel layer's `publish`."""
    return lambda listener: monkeypatch.setattr(get_channel_layer(), "publish", listener)
