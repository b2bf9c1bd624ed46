import gc
import weakref
from types import SimpleNamespace

import pytest

from config.server import web_server


class Loop:
    def call_later(self, _seconds, work, *arguments):
        self.fire = lambda: work(*arguments)


class Socket:
    def __init__(self):
        self.line = self


@pytest.mark.parametrize(("is_busy", "sizes"), [(False, (151, 227)), (True, (301, 904))])
def test_old_cycles_are_freed_each_time_that_memory_has_grown_enough(monkeypatch, is_busy, sizes):
    loop, blocks = Loop(), 100
    monkeypatch.setattr(web_server, "sys", SimpleNamespace(getallocatedblocks=lambda: blocks))
    web_server.collect_on_growth(loop, blocks, lambda: is_busy)
    for enough in sizes:
        socket = Socket()
        watched = weakref.ref(socket)
        gc.collect()
        del socket
        blocks = enough - 1
        loop.fire()
        assert watched() is not None
        blocks = enough
        loop.fire()
        assert watched() is None
