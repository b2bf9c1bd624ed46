"""Django's pages under ASGI, each as one call in one thread.

Django's own handler starts a thread for every request, with its own connections, and goes there and back for
every hook of every middleware. Nor has it any limit.
"""

import asyncio
import re
import time
from collections.abc import Mapping
from functools import partial
from typing import Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import set_script_prefix
from django.utils import translation

from config.server import busy
from config.server.lanes import BACKLOG, Busy, Lane
from tables.sockets.precedence import precedence

# Their threads, with the sockets' four, fit into the default DATABASE_POOL_SIZE.
PAGES = Lane("pages", threads=4, room=32, least_share=0.2)
SEATS = Lane("seats", threads=2, room=512, least_share=0.35, is_urgent=True)
PASSWORDS = Lane("passwords", threads=1, room=8, least_share=0.2, is_quick=False)
MONITORS = Lane("monitors", threads=2, room=32, least_share=0.2, is_urgent=True)

_ROUTES = [
    (re.compile(pattern), lane)
    for pattern, lane in (
        (r"\w+ /(healthz|metrics)$", MONITORS),
        (r"GET /(tables/[\w-]+/|catalogue\.js)$", SEATS),
        (r"POST /accounts/(?!guest/|age/|break/|logout/|2fa/)", PASSWORDS),
        (r"POST /admin/(.*password|accounts/user/add/)", PASSWORDS),
    )
]


def is_busy() -> bool:
    return PAGES.taken > BACKLOG or not precedence.door_rests.is_set()


def lane_for(method: str | None, path: str) -> Lane:
    return next((lane for route, lane in _ROUTES if route.match(f"{method} {path}")), PAGES)


class Pages(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        request, response = self.create_request(scope, body)
        if request is not None:
            request.arrived_at = time.time()  # type: ignore[attr-defined]
            # A second click drops the first one's connection, and its form is still to be seen through.
            hung_up = asyncio.Future() if request.method == "POST" else asyncio.ensure_future(receive())
            try:
                lane = lane_for(request.method, request.path_info)
                response = await lane.run(partial(self._answer, scope, request), hung_up)
            except Busy:
                response = busy.refusal(request)
            finally:
                hung_up.cancel()
        body.close()
        await self.send_response(response, send)  # type: ignore[arg-type]

    def _answer(self, scope: Mapping[str, Any], request: HttpRequest) -> HttpResponseBase:
        set_script_prefix(get_script_prefix(scope))
        # The thread still has its last reader's language.
        translation.deactivate()
        signals.request_started.send(sender=type(self), scope=scope)
        response = self.get_response(request)
        # This gives the thread's connection back to the pool. No page is streamed, so none needs it later.
        response.close()
        return response
