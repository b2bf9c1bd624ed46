"""What a first visit costs, counted on the wire: headers, the socket and the service worker's files too."""

import socket
from contextlib import contextmanager, suppress
from select import select
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.table.screen import UPRIGHT

MOST_BYTES = 200_000


@contextmanager
def metered(site):
    """An address that leads to the site, and the sizes of all that the site sends through it."""
    sizes, target = [], urlsplit(site.url)

    class Relay(BaseRequestHandler):
        def handle(self):
            with socket.create_connection((target.hostname, target.port)) as server, suppress(OSError):
                other = {server: self.request, self.request: server}
                while data := (source := select(list(other), [], [])[0][0]).recv(65536):
                    sizes.append(len(data) if source is server else 0)
                    other[source].sendall(data)

    with ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads = True
        Thread(target=relay.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{relay.server_address[1]}", sizes
        finally:
            relay.shutdown()


def test_the_first_load_is_under_200_kb_and_an_english_phone_stays_in_turkish(embedded_site, new_page):
    page = new_page(**UPRIGHT, service_workers="allow")
    with metered(embedded_site) as (url, sizes):
        with page.expect_websocket() as opened:
            page.goto(f"{url}/tr/", wait_until="networkidle")
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        print(f"The first load took {sum(sizes)} bytes.")
        assert 20_000 < sum(sizes) < MOST_BYTES
        assert opened.value.url.endswith("?language=tr")
        page.locator(".reasons a").click()
        page.wait_for_url("**/rules/fair-deal/")
        expect(page.locator("html")).to_have_attribute("lang", "tr")
        page.close()
