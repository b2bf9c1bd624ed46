"""A club from its founding to its season's table, by taps on phones, in Turkish."""

import re
from datetime import UTC, datetime, timedelta
from secrets import token_hex

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.site_environment(ISTAKA_TIMING="turn=300,hold=300,gather=300,bot_pace=0")

PHONE = {
    "viewport": {"width": 390, "height": 844},
    "has_touch": True,
    "is_mobile": True,
    "locale": "tr-TR",
    "timezone_id": "UTC",
}
WALK_INS = [
    *("Ayşe Yılmaz", "Burak Şahin", "Cemil Öztürk", "Derya Çelik", "Ekrem Doğan"),
    *("Fatma Güneş", "Gökhan Arslan", "Hülya Koç", "İlhan Işık", "Jale Kurt"),
]
# Points by place that are far enough apart to show which results a sum holds.
SCALE = [100, 70, 50, 40, 30, 20, 14, 10, 6, 2]
# Other tests play a tournament's table by hand. Here a bot chooses each player's moves.
PLAY_ONLINE = """
    import random
    from django.utils import timezone
    from tournaments.demo import play_out
    from tournaments.models import Match

    for match in Match.objects.filter(tournament=pk):
        play_out(match.table_id, timezone.now(), random.Random(0))
"""


def send(page, button="main form .button-primary", **fields):
    for name, value in fields.items():
        page.locator(f"main [name={name}]").fill(value)
    with page.expect_navigation():
        page.locator(button).first.tap()


def follow(page, link):
    with page.expect_navigation():
        page.get_by_role("link", name=link).first.tap()


def action(ending):
    return f"button[formaction$='/{ending}/']"


def sign_up(page, name):
    page.locator("[name=terms]").check()
    for password in page.locator("[type=password]").all():
        password.fill("okey-sekiz-8")
    send(page, username=name, email=f"{token_hex(4)}@example.com", date_of_birth="1970-05-17")


def schedule(desk, club, name, rounds, *, real_tiles=False):
    desk.goto(f"/tournaments/clubs/{club}/new/")
    desk.locator("[name=has_real_tiles]").set_checked(real_tiles)
    start = f"{datetime.now(UTC) + timedelta(hours=1):%Y-%m-%dT%H:%M}"
    send(desk, name=name, starts_at=start, swiss_rounds=str(rounds), hands="1")
    return re.search(r"/tournaments/(\d+)/", desk.url)[1]


def type_totals(page, *totals):
    for field, total in zip(page.locator(".total input").all(), totals, strict=True):
        field.fill(total)


def points_won(page, event):
    """What the season owes each name for its rank on the event's page. Those who tie share."""
    page.goto(f"/tournaments/{event}/")
    names = [text.strip() for text in page.locator(".standing > span:first-child").all_inner_texts()]
    ranks = [int(text.strip("=")) for text in page.locator("tbody .rank").all_inner_texts()]
    return {
        name: sum(SCALE[rank - 1 : rank - 1 + ranks.count(rank)]) / ranks.count(rank)
        for name, rank in zip(names, ranks, strict=True)
    }


def play_online(site, desk, phone, club, link, members):
    event = schedule(desk, club, "Çarşamba Kupası", 1)
    desk.goto(f"/tournaments/{event}/desk/")
    send(desk, action("open"))
    for name in members:
        phone.context.clear_cookies()
        phone.goto(link)
        sign_up(phone, name)
        follow(phone, "Çarşamba Kupası")
        send(phone, action("register"))
    expect(desk.locator(".roll-call .tick")).to_have_count(8)
    send(desk, action("start"))
    phone.wait_for_url(re.compile("/tables/"))
    phone.goto("about:blank")
    site.python(PLAY_ONLINE, pk=event)
    send(desk, action("start"))
    return event


def play_with_real_tiles(desk, phone, at_the_table, club, member, expect_error):
    event = schedule(desk, club, "Cuma Gecesi", 2, real_tiles=True)
    desk.goto(f"/tournaments/{event}/desk/")
    follow(desk, "Oyuncu ekle")
    send(desk, names="\n".join(WALK_INS))
    follow(desk, WALK_INS[0])
    desk.get_by_label("Kullanıcı adı").fill(member)
    send(desk, "[value=ask]")
    phone.goto(f"/tournaments/{event}/")
    follow(phone, "Listedeki adın")
    send(phone, "[name=agree]")
    follow(desk, "Düzenleyici masasına dön")
    send(desk, action("seat"))
    expect(desk.get_by_text("Bay geçenler")).to_be_visible()
    follow(desk, "Masa kartları")
    card = desk.locator(".table-card a:has(.qr-code)").first.get_attribute("href")
    desk.go_back()

    # The first table keeps score on a phone with no account, which loses the network as it sends.
    at_the_table.goto(card)
    at_the_table.locator("[name=next-opener0]").select_option("0")
    at_the_table.locator("[name=next-finisher][value='0']").check()
    at_the_table.locator("[value=add]").tap()
    expect(at_the_table.locator("[name=total0]")).to_have_value("−101")
    expect_error("ERR_INTERNET_DISCONNECTED")
    at_the_table.context.set_offline(True)
    at_the_table.locator("#totals .button-primary").tap()
    expect(at_the_table.get_by_text("Henüz gönderilemedi")).to_be_visible()
    at_the_table.context.set_offline(False)
    expect(desk.locator(".slip b")).to_have_text(["−101", "202", "202", "202"])
    send(desk, action("accept"))
    expect(at_the_table.get_by_text("Düzenleyicinin kaydettiği sonuç")).to_be_visible()
    at_the_table.close()

    # The second is typed at the desk, on a number pad with no minus, and outlives a reload.
    follow(desk, "Sonucu gir")
    type_totals(desk, "1.010", "101", "1,011", "40")
    desk.locator(".total button").nth(1).tap()
    desk.reload()
    expect(desk.locator("[name=total1]")).to_have_value("−101")
    send(desk)
    expect(desk.locator(".real-table").last.locator("b")).to_have_text(["1.010", "−101", "1.011", "40"])

    send(desk, action("seat"))
    for _table in range(2):
        follow(desk, "Sonucu gir")
        type_totals(desk, "-101", "35", "202", "404")
        send(desk)
    send(desk, action("finish"))
    return event


def test_a_new_club_plays_online_and_with_real_tiles_and_its_season_adds_both_up(embedded_site, new_page):
    site, tag = embedded_site, token_hex(2)
    desk, phone, at_the_table = (new_page(**PHONE, base_url=site.url) for _ in range(3))
    desk.goto("/accounts/signup/")
    sign_up(desk, f"Kahveci {tag}")
    desk.goto("/clubs/new/")
    send(desk, name=f"Çınaraltı {tag}")
    club, link = re.search(r"/clubs/(\d+)/", desk.url)[1], desk.locator(".club-address").inner_text()
    desk.goto(f"/tournaments/clubs/{club}/seasons/new/")
    send(desk, name="Kış Sezonu", points=", ".join(map(str, SCALE)))
    season = desk.url

    members = [f"{name.split()[0]} {tag}" for name in WALK_INS[:8]][::-1]
    online = play_online(site, desk, phone, club, link, members)
    real = play_with_real_tiles(desk, phone, at_the_table, club, members[-1], new_page.expect_error)

    won_online, won_with_tiles = points_won(desk, online), points_won(desk, real)
    assert (set(won_online), set(won_with_tiles)) == (set(members), set(WALK_INS))
    won_online[members[-1]] += won_with_tiles.pop(WALK_INS[0])
    phone.goto(season)
    expect(phone.get_by_role("heading", name="Sezon tablosu")).to_be_visible()
    names = [text.strip() for text in phone.locator(".season-player > span:first-child").all_inner_texts()]
    points = [float(text.replace(",", ".")) for text in phone.locator("td.season-points").all_inner_texts()]
    assert dict(zip(names, points, strict=True)) == pytest.approx(won_online | won_with_tiles, abs=0.02)
    expect(phone.locator(".season-table .own")).to_contain_text("2/2")
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
