"""The services' processes, however they are started."""

import http.client
import sys
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import psutil
import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from websockets.exceptions import ConnectionClosed

from config.local.processes import free_port, start_all
from config.server.web_server import restrain, why_not_listen
from tests.config.ops.test_health import wait_until_the_workers_run
from tests.support.sites import wait_for
from tests.support.tables import set_table


@pytest.mark.parametrize("command", ["web", "worker", "beat"])
def test_a_process_of_the_services_stack_refuses_the_embedded_one(settings, command):
    settings.EMBEDDED = True
    with pytest.raises(CommandError, match="Set DATABASE_URL and REDIS_URL"):
        call_command(command)


def test_daphne_is_safe_with_none_of_the_sites_flags(services_site):
    port = free_port()
    daphne = [sys.executable, "-m", "daphne", f"--port={port}", "--proxy-headers", "config.asgi:application"]
    plain = replace(
        services_site.processes["web1"],
        command=["/bin/sh", "-c", 'ulimit -S -n 256 && exec "$@"', "sh", *daphne],
        log=services_site.folder / "plain.log",
        is_ready=lambda: why_not_listen(port),
    )
    table = replace(set_table(services_site, kind="computer"), urls=[f"http://127.0.0.1:{port}"])
    plain.start()
    try:
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
            connection.request("GET", reverse("account_reset_password_from_key", args=["1", "the-token"]))
            connection.getresponse().read()
        with table.connect() as player, pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
            player.socket.send("x" * 70_000)
            player.until(lambda state: False)
        # The site's own refusal of a large frame, which has a code, comes only after reading all of it.
        assert closed.value.rcvd is None
        assert psutil.Process(plain.pid).rlimit(psutil.RLIMIT_NOFILE)[0] > 256
    finally:
        plain.stop()
    assert "the-token" not in plain.output()
    assert "WSCONNECT" not in plain.output()


def test_a_flag_may_tighten_a_limit_and_no_more():
    flags = {"websocket_max_message_size": 0, "websocket_max_frame_size": 1024, "ping_interval": 20}
    server = SimpleNamespace(**flags, ping_timeout=30, proxy_forwarded_address_header="X-Forwarded-For")
    server.websocket_connect_timeout = 20
    restrain(server)
    assert vars(server) == {
        "websocket_max_message_size": 65_536,
        "websocket_max_frame_size": 1024,
        "ping_interval": 5,
        "ping_timeout": 10,
        "websocket_connect_timeout": 20,
        "websocket_handshake_timeout": 20,
        "action_logger": None,
        "proxy_forwarded_address_header": None,
    }


def test_one_worker_command_runs_both_workers_and_ends_when_either_does(services_site):
    worker = services_site.processes["worker"]
    both = replace(worker, command=worker.command[:-1], log=worker.log.with_name("both.log"))
    both.is_ready = lambda: both.output().count("[queues]") == 2
    for name in ("worker", "clocks"):
        services_site.processes[name].kill()
    both.start()
    try:
        wait_until_the_workers_run(services_site)
        children = psutil.Process(both.pid).children()
        next(child for child in children if "--only=clocks" in child.cmdline()).kill()
        wait_for(lambda: not both.running, seconds=60)
        assert (both.exit_code, [child for child in children if child.is_running()]) == (1, [])
    finally:
        both.kill()


def test_celerys_own_command_runs_the_workers_and_beat_too(services_site):
    celery = [sys.executable, "-m", "celery", "--app=config.celery"]
    worker = [*celery, "worker", "--without-mingle", "--queues=clocks,schedule,celery", "--pool=solo"]
    beat = services_site.processes["beat"]
    plain = [replace(beat, command=each, is_ready=lambda: True) for each in (worker, [*celery, "beat"])]
    for name in ("worker", "clocks", "beat"):
        services_site.processes[name].kill()
    start_all(plain)
    try:
        wait_until_the_workers_run(services_site)
    finally:
        for each in plain:
            each.kill()
