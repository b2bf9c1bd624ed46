"""From the offer on an event's page to a notification, with no tab open. No real push service is reached."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.push import push_service
from tests.support.sites import wait_for

EVENT = """
    from secrets import token_hex
    from types import SimpleNamespace
    from unittest import mock
    from django.utils import timezone
    from tests.accounts.people import member
    from tests.support.table_setter import _session_of
    from tests.tournaments import hall

    with mock.patch.object(hall, "organiser", return_value=hall.organiser(f"Hakem {token_hex(3)}")):
        event = hall.Event(SimpleNamespace(now=timezone.now()), name="Çarşamba Kupası")
    result = event.pk, _session_of(member(f"Oyuncu {token_hex(3)}"))
"""
OPEN_CHECK_IN = """
    from django.utils import timezone
    from accounts.models import Hours
    from tournaments.desk import evening
    from tournaments.models import Tournament

    # It may be night where the test runs.
    assert Hours.objects.filter(zone="Europe/Berlin").update(has_quiet=False)
    evening.open_check_in(pk, Tournament.objects.get(pk=pk).organisers.get(), timezone.now())
"""
# In place of the browser's own, which would ask its maker for an address.
SUBSCRIBE = """({ endpoint, ...keys }) => {
  // The headless shell says "denied", whatever has been granted.
  Object.defineProperty(Notification, "permission", { value: "default" });
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.key_given = applicationServerKey;
    return { toJSON: () => ({ endpoint, keys }) };
  };
}"""
# The headless shell has no tray to show a notification in or click it, so this stands in for one.
TRAY = """() => {
  self.shown = [];
  registration.showNotification = async (title, options) => shown.push({ title, ...options, close() {} });
}"""
CLICK = """() => new Promise((resolve) => {
  clients.openWindow = async (address) => resolve(address);
  dispatchEvent(Object.assign(new Event("notificationclick"), { notification: shown[0], waitUntil() {} }));
})"""
SHOWN = "shown.map(({ title }) => title)"


@pytest.fixture
def service():
    with push_service() as service:
        yield service


@pytest.fixture
def pushing_site(request, service):
    request.applymarker(pytest.mark.site_environment(ISTAKA_PUSH_SERVICES=service.origin))
    return request.getfixturevalue("embedded_site")


def test_a_member_with_no_tab_open_is_pushed_a_call_to_check_in_and_it_leads_to_the_event(
    pushing_site, service, new_page
):
    site = pushing_site
    pk, session = site.python(EVENT)
    page = new_page(service_workers="allow", permissions=["notifications"], timezone_id="Europe/Berlin")
    browser, event = page.context, f"{site.url}/tournaments/{pk}/"
    browser.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
    browser.add_init_script(f"({SUBSCRIBE})({json.dumps(service.subscribe())})")
    page.goto(event)
    expect(page.locator("#reach")).to_have_count(0)
    page.get_by_role("button", name="Register", exact=True).click()
    page.get_by_role("button", name="Notify me here").dblclick()
    expect(page.get_by_text("We will tell you")).to_be_visible()
    key = page.evaluate("localStorage.key_given")
    page.goto("about:blank")

    site.python(OPEN_CHECK_IN, pk=pk)
    [push] = wait_for(service.take)
    assert push.key == key
    [worker], tools, found = browser.service_workers, browser.new_cdp_session(page), []
    worker.evaluate(TRAY)
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda news: found.extend(news["registrations"]))
    tools.send("ServiceWorker.enable")
    wait_for(lambda: page.wait_for_timeout(1) or found)
    message = {"origin": site.url, "registrationId": found[0]["registrationId"], "data": push.data}
    tools.send("ServiceWorker.deliverPushMessage", message)
    assert wait_for(lambda: worker.evaluate(SHOWN)) == ["Check-in is open: Çarşamba Kupası"]
    assert not worker.evaluate("isWhole()"), "Offline play was downloaded."

    page.goto(worker.evaluate(CLICK))
    expect(page).to_have_url(event)
    page.get_by_role("button", name="Check in", exact=True).click()
    expect(page.get_by_role("heading", name="You are checked in")).to_be_visible()
