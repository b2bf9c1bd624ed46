"""Whose a socket is. Channels' middleware would take three times the CPU, and wrap every frame sent."""

from collections.abc import Callable, Mapping
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser

from accounts.credentials import owner_of
from accounts.plumbing.session_store import SessionStore
from tables.sockets.threads import in_doors_thread


class Identity:
    """Adds `session` and `user` to a scope that has `cookies`. A socket never changes its session."""

    def __init__(self, application: Callable[..., Any]) -> None:
        self.application = application

    async def __call__(self, scope: Mapping[str, Any], receive: Any, send: Any) -> None:
        session = SessionStore(scope["cookies"].get(settings.SESSION_COOKIE_NAME))
        user = await in_doors_thread(owner_of, session) or AnonymousUser()
        await self.application({**scope, "session": session, "user": user}, receive, send)
