"""The deployment's coturn configuration: read, and run on loopback against a peer of the test's own."""

import hashlib
import hmac
import os
import socket
import struct
from contextlib import ExitStack
from datetime import timedelta
from ipaddress import ip_address, ip_network
from pathlib import Path

import pytest
from django.utils import timezone

from config.local.turn import ONLY_THIS_MACHINE, Relay
from tables.talk.relay import credentials

DEPLOYED = (Path(__file__).parents[3] / "deploy" / "turnserver.conf").read_text()
SETTINGS = [line.partition("=")[::2] for line in DEPLOYED.splitlines() if line and line[0] != "#"]
DENIED = [[*map(ip_address, value.split("-"))] for name, value in SETTINGS if name == "denied-peer-ip"]

LOOPBACK = "127.0.0.1"
COOKIE = 0x2112A442
ALLOCATE, CREATE_PERMISSION, SEND = 0x03, 0x08, 0x16
USERNAME, INTEGRITY, ERROR, PEER, DATA, REALM, NONCE, TRANSPORT = 6, 8, 9, 0x12, 0x13, 0x14, 0x15, 0x19


def is_denied(network):
    network = ip_network(network)
    ranges = [each for each in DENIED if each[0].version == network.version]
    return any(first <= network[0] and network[-1] <= last for first, last in ranges)


def test_the_deployment_denies_every_private_network_and_no_public_one():
    private = ["0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16", "172.16.0.0/12"]
    private += ["192.168.0.0/16", "224.0.0.0/3", "::1", "::ffff:0:0/96", "64:ff9b::/96", "2002::/16"]
    private += ["fc00::/7", "fe80::/10", "ff00::/8"]
    assert [network for network in private if not is_denied(network)] == []
    assert not any(map(is_denied, ["11.0.0.0", "172.32.0.0", "192.169.0.0", "2a00::1"]))
    names = {name for name, _ in SETTINGS}
    assert {"use-auth-secret", "no-tcp-relay", "no-cli"} <= names
    assert not names & {"allow-loopback-peers", "allowed-peer-ip", "no-auth", "user", "static-auth-secret"}


class TurnClient:
    """As much of RFC 8656 as sends one datagram to a peer on loopback."""

    def __init__(self, udp, port, username, credential):
        self.udp, self.relay, self.signature = udp, (LOOPBACK, port), {}
        challenge = self._ask(ALLOCATE, {TRANSPORT: b"\x11\0\0\0"})
        self.key = hashlib.md5(f"{username}:{challenge[REALM].decode()}:{credential}".encode()).digest()
        self.signature = {USERNAME: username.encode(), REALM: challenge[REALM], NONCE: challenge[NONCE]}

    def relay_to(self, port, data):
        """The code of the relay's refusal, or None."""
        peer = {PEER: struct.pack("!HHI", 1, port ^ COOKIE >> 16, int(ip_address(LOOPBACK)) ^ COOKIE)}
        for method, attributes in [(ALLOCATE, {TRANSPORT: b"\x11\0\0\0"}), (CREATE_PERMISSION, peer)]:
            if error := self._ask(method, attributes).get(ERROR):
                return error[2] * 100 + error[3]
        self._send(SEND, peer | {DATA: data})
        return None

    def _send(self, method, attributes):
        body = b"".join(
            struct.pack("!HH", kind, len(value)) + value + bytes(-len(value) % 4)
            for kind, value in attributes.items()
        )
        is_signed = USERNAME in attributes
        message = struct.pack("!HHI", method, len(body) + 24 * is_signed, COOKIE) + os.urandom(12) + body
        if is_signed:
            message += struct.pack("!HH", INTEGRITY, 20) + hmac.digest(self.key, message, "sha1")
        self.udp.sendto(message, self.relay)

    def _ask(self, method, attributes):
        self._send(method, attributes | self.signature)
        rest, answer = self.udp.recv(2048)[20:], {}
        while rest:
            kind, length = struct.unpack_from("!HH", rest)
            answer[kind], rest = rest[4 : 4 + length], rest[4 + length + -length % 4 :]
        return answer


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "age", "refusal"),
    [
        pytest.param(ONLY_THIS_MACHINE, 0, None, id="the local relay carries it"),
        pytest.param(ONLY_THIS_MACHINE, 610, 401, id="credentials expire in ten minutes"),
        pytest.param(DEPLOYED, 0, 403, id="the deployment refuses it"),
        pytest.param(DEPLOYED + "allow-loopback-peers\n", 0, 403, id="its denied ranges alone refuse it"),
    ],
)
def test_a_datagram_for_a_peer_on_loopback(rules, age, refusal, tmp_path, settings):
    relay = Relay(tmp_path, rules)
    settings.TURN_SECRET = relay.environment["TURN_SECRET"]
    with ExitStack() as cleanup:
        relay.start()
        cleanup.callback(relay.kill)
        own, peer = (cleanup.enter_context(socket.socket(type=socket.SOCK_DGRAM)) for _ in range(2))
        for udp in (own, peer):
            udp.bind((LOOPBACK, 0))
            udp.settimeout(20)
        client = TurnClient(own, relay.port, **credentials(1, timezone.now() - timedelta(seconds=age)))
        assert client.relay_to(peer.getsockname()[1], b"okey") == refusal
        assert refusal or peer.recv(16) == b"okey"
