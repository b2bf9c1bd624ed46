import json
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from tests.support.sites import wait_for


def health(site):
    try:
        response = urlopen(f"{site.url}/healthz")
    except HTTPError as refusal:
        response = refusal
    with response:
        return response.status, json.load(response)["checks"]


def test_the_embedded_site_needs_only_its_database(embedded_site):
    assert health(embedded_site) == (200, {"database": True})


@pytest.mark.parametrize(("server", "check"), [("redis", "redis"), ("postgres", "database")])
def test_a_dead_server_is_named_until_it_is_back(services_site, server, check):
    services_site.tracebacks_expected = True
    well = {"database": True, "redis": True}
    assert health(services_site) == (200, well)
    getattr(services_site, server).stop()
    assert health(services_site) == (503, well | {check: False})
    services_site.start()
    wait_for(lambda: health(services_site) == (200, well))
    services_site.restart()  # Connections that the outage broke must not reach the next test.
