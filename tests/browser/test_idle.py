"""Open pages ask for nothing, and still hear what happens."""

from playwright.sync_api import expect

from tests.browser.table.screen import Screen

SCENE = """
    from datetime import timedelta
    from secrets import token_hex
    from django.conf import settings
    from django.utils import timezone
    from accounts.social.friends import befriend
    from rules_engine import Rules
    from tables.seats.seating import play_computer
    from tests.accounts.people import member
    from tests.support.table_setter import _session_of
    from tournaments.models import Tournament

    now, rules = timezone.now(), Rules.from_dict({"preset": "classic"})
    idler, host = users = [member(f"Misafir {token_hex(3)}") for _ in range(2)]
    befriend(idler, host, now)
    befriend(host, idler, now)
    times = dict.fromkeys(("opens_at", "starts_at", "planned_at"), now + timedelta(days=1))
    terms = {"name": "Idle Cup", "rules": {"preset": "51"}, "shares": [100], "stage": "registration"}
    event = Tournament.objects.create(**terms, **times, zone="UTC")
    cookies = [{"name": settings.SESSION_COOKIE_NAME, "value": _session_of(user)} for user in users]
    result = cookies, host.username, event.pk, play_computer(idler, rules, "easy", now).pk
"""


def test_a_members_lobby_event_and_table_make_no_request_in_an_idle_minute(site, new_page):
    cookies, host_name, event_id, table_id = site.python(SCENE)
    lobby, host = new_page(), new_page()
    for page, cookie in zip((lobby, host), cookies, strict=True):
        page.context.add_cookies([cookie | {"url": site.url}])
    context, sockets, requests = lobby.context, [], []
    context.clock.install()
    event, table = context.new_page(), context.new_page()
    for page, path in ((lobby, "/"), (event, f"/tournaments/{event_id}/"), (table, f"/tables/{table_id}/")):
        page.on("websocket", lambda socket: sockets.append(socket.url.partition("/ws/")[2]))
        page.goto(site.url + path, wait_until="networkidle")
    Screen(table).wait_for_deal()
    assert sockets == ["page/", "page/", f"tables/{table_id}/"]

    context.on("request", lambda request: requests.append(request.url))
    context.clock.run_for(60_000)
    host.goto(f"{site.url}/tournaments/{event_id}/")
    assert requests == []
    host.get_by_role("button", name="Register").click()
    expect(event.locator(".entrants")).to_contain_text(host_name)
    host.goto(f"{site.url}/rooms/new/")
    host.locator("main .button-primary").click()
    host.wait_for_url("**/tables/*/")
    host.goto(f"{host.url}invite/")
    host.get_by_role("button", name="Invite", exact=True).click()
    for page in (lobby, event):
        expect(page.get_by_text(f"{host_name} invites you to a table.")).to_be_visible()
    # The host's face is new to these pages.
    assert ([url for url in requests if "/css/faces/" not in url], sockets.count("page/")) == ([], 2)

    lobby.get_by_role("button", name="Decline").click()
    expect(event.locator(".invitation")).to_have_count(0)
    event.get_by_role("button", name="Register").click()
    expect(event.locator(".entrants .own")).to_be_visible()


def test_pages_work_with_their_socket_down(embedded_site, new_page):
    site, page = embedded_site, new_page()
    cookies, host_name, event_id, _table_id = site.python(SCENE)
    page.context.add_cookies([cookies[1] | {"url": site.url}])
    page.route_web_socket("**/ws/page/", lambda socket: socket.close(code=1011))
    page.goto(f"{site.url}/tournaments/{event_id}/")
    page.get_by_role("button", name="Register").click()
    expect(page.locator(".entrants .own")).to_contain_text(host_name)
    page.goto(f"{site.url}/rooms/new/")
    page.locator("main .button-primary").click()
    page.wait_for_url("**/tables/*/")
    room = page.url
    page.goto(f"{room}invite/")
    page.get_by_role("button", name="Invite", exact=True).click()
    page.wait_for_load_state("networkidle")
    page.context.add_cookies([cookies[0] | {"url": site.url}])
    page.goto(site.url)
    page.locator(".invitation").get_by_role("button", name="Join").click()
    page.wait_for_url("**/rooms/*/")
    page.locator("main .button-primary").click()
    page.wait_for_url(room)
