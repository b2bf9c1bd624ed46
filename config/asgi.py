"""The ASGI application: static files, pages and websockets."""

import os
import sys
from threading import Thread

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

import django
from django.conf import settings

from config.server.web_server import (
    calm_the_collector,
    hold_daphne_to_limits,
    pool_connections,
)

# A server has started the process with this module. `istaka web` asks for itself.
if not settings.configured:
    pool_connections()

# This loads the apps, which the imports below need.
django.setup(set_prefix=False)

from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.sessions import CookieMiddleware  # noqa: E402
from django.urls import re_path, reverse  # noqa: E402

from config.ops import rounds  # noqa: E402
from config.ops.metrics.processes import SocketCount, start_sharing  # noqa: E402
from config.origin import OriginCheck, refuse  # noqa: E402
from config.server.pages import Pages, is_busy  # noqa: E402
from config.server.proxies import BehindProxies  # noqa: E402
from config.server.repeats import SocketsEndReceipts  # noqa: E402
from config.server.static_files import serving_static_files  # noqa: E402
from tables.sockets import precedence  # noqa: E402
from tables.sockets.door import AddressDoor, SeatsFirst, UserDoor  # noqa: E402
from tables.sockets.identity import Identity  # noqa: E402
from tables.sockets.routing import websocket_urlpatterns  # noqa: E402
from tables.store import pulses  # noqa: E402

# Without a last route for any other path, a mistyped address would be logged as a fault of the site.
sockets = URLRouter([*websocket_urlpatterns, re_path("", refuse)])  # type: ignore[arg-type, list-item]

known = CookieMiddleware(Identity(UserDoor(SocketsEndReceipts(sockets))))
guarded = OriginCheck(AddressDoor(SeatsFirst(known)))

router = ProtocolTypeRouter({"http": serving_static_files(Pages()), "websocket": guarded})
application = BehindProxies(SocketCount(router))

# These start when daphne does, and not in whatever else imports this module.
if reactor := sys.modules.get("twisted.internet.reactor"):
    from config.server import cores, wire
    from config.server.request_size import limit_requests

    hold_daphne_to_limits()
    limit_requests()
    wire.install()
    # It imports every view, which would otherwise stop the tables when the first address is needed.
    reverse("lobby")
    reactor.callWhenRunning(calm_the_collector, is_busy)
    reactor.callWhenRunning(precedence.install)
    reactor.addSystemEventTrigger("before", "shutdown", precedence.precedence.end)
    reactor.callWhenRunning(cores.start)
    reactor.callWhenRunning(start_sharing)
    reactor.callWhenRunning(rounds.start)
    reactor.callWhenRunning(Thread(target=pulses.beat_for_ever, name="pulse", daemon=True).start)
