"""The files in deploy/, against the site that they run. No test here needs Docker."""

import gzip
import os
import re
import socket
import struct
import subprocess
import tomllib
from ipaddress import ip_address, ip_network

import pytest
import yaml
from django.utils import timezone

from config.local import commands
from config.local.turn import Relay
from config.server.request_size import MOST_BYTES
from tables.talk.relay import credentials
from tests.config.commands import CHECKOUT
from tests.tables.talk import test_relay as turn

RELAYED = 0x16


def text(name):
    return (CHECKOUT / "deploy" / name).read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def compose():
    return yaml.safe_load(text("compose.yaml"))


def test_compose_runs_the_commands_of_make_services(compose):
    web = commands.web("0.0.0.0", 8000)
    own = {name: each["command"] for name, each in compose["services"].items() if each["image"] == "istaka"}
    wanted = {"migrate": ["migrate", "--no-input"], "web1": web, "web2": web, **commands.BACKGROUND}
    assert own == {name: ["istaka", *arguments] for name, arguments in wanted.items()}


def test_only_the_proxy_is_published_and_only_it_is_trusted(compose):
    services = compose["services"]
    assert [name for name, each in services.items() if "ports" in each] == ["proxy"]
    address = services["proxy"]["networks"]["default"]["ipv4_address"]
    assert services["web1"]["environment"]["TRUSTED_PROXIES"] == address
    [network] = compose["networks"]["default"]["ipam"]["config"]
    assert ip_address(address) in ip_network(network["subnet"])
    assert ip_address(address) not in ip_network(network["ip_range"])
    assert services["proxy"]["environment"]["UPSTREAMS"] == "web1:8000 web2:8000"
    assert f"max_size {MOST_BYTES >> 20}MiB" in text("Caddyfile")


def test_every_variable_and_file_that_compose_names_is_there(compose):
    assert set(re.findall(r"\$\{(\w+)", text("compose.yaml"))) <= set(
        re.findall(r"^(\w+)=$", text("example.env"), re.MULTILINE)
    )
    mounts = [
        volume.split(":")[0] for each in compose["services"].values() for volume in each.get("volumes", [])
    ]
    assert [each for each in mounts if not (each in compose["volumes"] or text(each))] == []


def test_the_image_is_built_from_all_that_the_package_needs():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    needed = {
        *wheel["only-include"],
        *wheel.get("force-include", ()),
        wheel["hooks"]["custom"]["path"],
        project["project"]["readme"],
        *re.findall(r"^COPY (\w\S+)", text("Dockerfile"), re.MULTILINE),
    }
    assert needed <= set(re.findall(r"^!(.+)", text("Dockerfile.dockerignore"), re.MULTILINE))


@pytest.mark.parametrize(
    ("output", "status", "is_kept"),
    [(b'{"rows":0}\n', 0, True), (b"", 1, False), (b'{"table":"a"}\n[1]\n', 0, False)],
    ids=["whole", "the database is down", "cut short"],
)
def test_the_compose_backup_adds_a_whole_file_or_none_and_harms_no_other(tmp_path, output, status, is_kept):
    (tmp_path / "output").write_bytes(gzip.compress(output))
    (tmp_path / "docker").write_text(
        f"#!/bin/sh\necho \"$*\" >>'{tmp_path}/calls'; cat '{tmp_path}/output'; exit {status}\n"
    )
    (tmp_path / "docker").chmod(0o700)
    earlier = tmp_path / "my backups" / "istaka-20260101T000000Z.jsonl.gz"
    earlier.parent.mkdir()
    earlier.write_text("good")
    script = ["sh", CHECKOUT / "deploy" / "backup.sh", earlier.parent]
    done = subprocess.run(script, env={"PATH": f"{tmp_path}:{os.environ['PATH']}"}, capture_output=True)
    new = [
        (file.stat().st_mode & 0o777, file.read_bytes()) for file in {*earlier.parent.iterdir()} - {earlier}
    ]
    assert (done.returncode == 0, earlier.read_text()) == (is_kept, "good")
    assert new == [(0o600, (tmp_path / "output").read_bytes())] * is_kept
    calls = [line.partition("exec -T ")[2] for line in (tmp_path / "calls").read_text().splitlines()]
    assert calls == [
        "-e ISTAKA_NOTE_BACKUP=false web1 istaka backup -",
        *["web1 istaka note_backup"] * is_kept,
    ]


@pytest.mark.slow
def test_two_players_meet_at_the_compose_relay_behind_nat(compose, tmp_path, settings):
    """Loopback stands in for the private network, which the file denies too."""
    [flag] = [each for each in compose["services"]["coturn"]["command"] if each.startswith("--external-ip")]
    addresses = {"PUBLIC_ADDRESS": "127.0.0.2", "PRIVATE_ADDRESS": turn.LOOPBACK}
    # compose fills variables in as a shell does.
    line = subprocess.check_output(["/bin/sh", "-c", f'echo "{flag[2:]}"'], env=addresses, text=True)
    relay = Relay(tmp_path, f"{turn.DEPLOYED}allow-loopback-peers\n{line}")
    settings.TURN_SECRET = relay.environment["TURN_SECRET"]
    relay.start()
    try:
        with socket.socket(type=socket.SOCK_DGRAM) as one, socket.socket(type=socket.SOCK_DGRAM) as other:
            players, given = [], []
            for number, udp in enumerate([one, other]):
                udp.settimeout(20)
                players.append(turn.TurnClient(udp, relay.port, **credentials(number, timezone.now())))
                given.append(players[-1]._ask(turn.ALLOCATE, {turn.TRANSPORT: b"\x11\0\0\0"})[RELAYED])
            assert {
                ip_address(struct.unpack("!HHI", each)[2] ^ turn.COOKIE).compressed for each in given
            } == {"127.0.0.2"}
            for player, peer in zip(players, reversed(given), strict=True):
                assert turn.ERROR not in player._ask(turn.CREATE_PERMISSION, {turn.PEER: peer})
            players[0]._send(turn.SEND, {turn.PEER: given[1], turn.DATA: b"okey"})
            assert b"okey" in other.recv(2048)
    finally:
        relay.kill()
