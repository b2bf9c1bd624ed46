"""daphne's websocket on one end of a real connection, with the test as the peer and as the event loop."""

import asyncio
import socket
import weakref
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from daphne.http_protocol import HTTPFactory
from daphne.ws_protocol import WebSocketFactory
from twisted.internet import tcp
from twisted.internet.protocol import connectionDone
from twisted.internet.testing import MemoryReactorClock
from websockets.frames import Frame, Opcode
from websockets.protocol import CLIENT, OPEN, Protocol

from config.server import wire
from config.server.request_size import LimitedRequest

HANDSHAKE = (
    b"GET / HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


@pytest.fixture
def clock(monkeypatch):
    stopped = SimpleNamespace(now=0, monotonic=lambda: stopped.now)
    monkeypatch.setattr(wire, "time", stopped)
    return stopped


@pytest.fixture
def ends(clock, request):
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.socket() as peer:
        peer.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16 * 1024)
        peer.settimeout(20)
        peer.connect(listener.getsockname())
        ours, address = listener.accept()
        with ours:
            reactor = MemoryReactorClock()
            server = Mock(ping_interval=5, ping_timeout=10, websocket_timeout=-1, root_path="")
            server.proxy_forwarded_address_header = None
            factory = WebSocketFactory(server, reactor=reactor)
            factory.setProtocolOptions(openHandshakeTimeout=0)
            factory.protocol = wire.Wire
            protocol = factory.buildProtocol(None)
            protocol._raw_query_string = b""
            protocol.makeConnection(tcp.Server(ours, protocol, address, None, 0, reactor))
            protocol.dataReceived(HANDSHAKE.replace(b"/", getattr(request, "param", b"/"), 1))
            protocol.serverAccept()
            protocol.transport.doWrite()
            assert peer.recv(4096).startswith(b"HTTP/1.1 101")
            yield protocol, peer


def sent(opcode, data=b"", *, fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


def test_frames_of_every_size_arrive_whole_and_in_order_after_the_peer_has_lagged(ends):
    ours, peer = ends
    texts = ["ş", "a" * 125, "b" * 126, "c" * 65_535, "d" * 65_536, *(f"{n:04}" * 250 for n in range(100))]
    for text in texts:
        ours.serverSend(text)
    reader, frames = Protocol(CLIENT, state=OPEN), []
    while len(frames) < len(texts):
        ours.transport.doWrite()
        reader.receive_data(peer.recv(1 << 20))
        frames += reader.events_received()
    assert [bytes(frame.data).decode() for frame in frames] == texts


def test_a_peer_that_stops_reading_is_dropped_before_it_costs_a_megabyte(ends):
    ours, _ = ends
    count = 0
    while ours.state == ours.STATE_OPEN and count < 1000:
        ours.serverSend("x" * 1000)
        count += 1
    assert wire.MOST_UNREAD / 1000 < count < 1000
    assert ours.transport._aborting


@pytest.mark.parametrize(
    "flood",
    [
        [sent(Opcode.PING) * 5000],
        [sent(Opcode.PONG)] * 5000,
        [sent(Opcode.TEXT, fin=False) + sent(Opcode.CONT, fin=False) * 5000],
        [sent(Opcode.TEXT, b"x" * 60_000)] * 20,
    ],
    ids=["pings", "pongs", "fragments", "large messages"],
)
def test_a_flood_is_dropped_whatever_its_frames(ends, flood):
    ours, _ = ends
    for data in flood:
        ours.dataReceived(data)
    assert ours.transport._aborting


def test_a_silent_peer_is_pinged_and_kept_for_as_long_as_it_answers(ends, clock):
    ours, peer = ends
    for _ in range(3):
        clock.now += 11
        ours.check_timeouts()
        assert peer.recv(10) == Frame(Opcode.PING, b"").serialize(mask=False)
        ours.dataReceived(sent(Opcode.PONG))
    for seconds, is_dropped in [(11, False), (9, False), (2, True)]:
        clock.now += seconds
        ours.check_timeouts()
        assert ours.transport._aborting is is_dropped


@pytest.mark.parametrize(("ends", "step"), [(b"/ws/tables/a/", 4), (b"/ws/page/", 20)], indirect=["ends"])
def test_a_ping_rides_on_the_first_frame_after_five_silent_seconds_or_25_in_an_idle_tab(ends, clock, step):
    ours, peer = ends
    text, ping = (Frame(*each).serialize(mask=False) for each in [(Opcode.TEXT, b"x"), (Opcode.PING, b"")])
    for seconds, expected in ((step, text), (step, text + ping), (4, text), (4, text)):
        clock.now += seconds
        ours.check_timeouts()
        ours.serverSend("x")
        assert peer.recv(10) == expected
    clock.now += 4
    ours.check_timeouts()
    assert ours.transport._aborting


def test_bytes_that_look_like_a_pong_inside_a_message_belong_to_the_message(ends):
    ours, _ = ends
    pong = sent(Opcode.PONG)
    ours.dataReceived(bytes([0x82, 0x80 | len(pong), 0, 0, 0, 0]))
    ours.dataReceived(pong)
    ours.application_queue.put_nowait.assert_called_with({"type": "websocket.receive", "bytes": pong})


@pytest.mark.usefixtures("no_collector")
def test_a_closed_socket_is_freed_with_its_request_by_no_collection():
    alive = weakref.WeakSet()
    server = SimpleNamespace(
        protocol_connected=alive.add,
        protocol_disconnected=id,
        create_application=lambda *_socket: asyncio.Queue(),
        log_action=lambda *_action: None,
        proxy_forwarded_address_header=None,
        root_path="",
    )
    reactor = MemoryReactorClock()
    server.ws_factory = WebSocketFactory(server, reactor=reactor)
    server.ws_factory.setProtocolOptions(openHandshakeTimeout=0)
    server.ws_factory.protocol = wire.Wire
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.create_connection(listener.getsockname()):
        ours, address = listener.accept()
        line = tcp.Server(ours, HTTPFactory(server).buildProtocol(None), address, None, 0, reactor)
        line.protocol.requestFactory = LimitedRequest
        line.protocol.makeConnection(line)
        line.protocol.dataReceived(HANDSHAKE)
        line.protocol.serverAccept()
        assert [type(each) for each in alive] == [wire.Wire]
        line.connectionLost(connectionDone)
        del line
    assert not alive
