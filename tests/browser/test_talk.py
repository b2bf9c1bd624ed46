"""Chat and voice in Chromium. Voice is tried at public tables, so all audio goes by a coturn on loopback."""

import re

import pytest
from playwright.sync_api import expect

from config.local.turn import Relay
from tests.browser.table.running import PATIENT, Member
from tests.browser.table.screen import LAPTOP, SIDEWAYS, UNHURRIED, UPRIGHT
from tests.support.browsers import launch
from tests.support.sites import wait_for
from tests.support.tables import set_table

KEEP_CONNECTIONS = """
window.connections = [];
window.RTCPeerConnection = class extends RTCPeerConnection {
  constructor(...given) { super(...given); connections.push(this); }
};
window.stats = async (type) => {
  const reports = await Promise.all(connections.map((each) => each.getStats()));
  return reports.flatMap((report) => [...report.values()]).filter((each) => each.type === type);
};
"""
# What a changed page would do: send a loud tone, whatever the server has said.
SEND_A_TONE = """async () => {
  const context = new AudioContext();
  const [tone, out] = [context.createOscillator(), context.createMediaStreamDestination()];
  tone.connect(out);
  tone.start();
  const { sender } = connections.at(-1).getTransceivers()[0];
  await sender.replaceTrack(out.stream.getAudioTracks()[0]);
  sender.replaceTrack = async () => {};
}"""
# The peak, from 0 to 1, of all that the page plays, until it is loud or the time is up.
PLAYED_LEVEL = """async (ms) => {
  const context = new AudioContext();
  const analyser = new AnalyserNode(context, { fftSize: 32768 });
  const [samples, seen, end] = [new Float32Array(32768), new Set(), performance.now() + ms];
  let peak = 0;
  while (performance.now() < end && peak < 0.1) {
    for (const { srcObject, paused } of document.querySelectorAll("audio")) {
      if (!srcObject || paused || seen.has(srcObject)) continue;
      seen.add(srcObject);
      context.createMediaStreamSource(srcObject).connect(analyser);
    }
    await new Promise((done) => setTimeout(done, 100));
    analyser.getFloatTimeDomainData(samples);
    peak = samples.reduce((most, each) => Math.max(most, each), peak);
  }
  await context.close();
  return peak;
}"""
PACKETS = "async () => (await stats('inbound-rtp')).reduce((sum, each) => sum + each.packetsReceived, 0)"

MAKE_MEMBERS = """
from datetime import date, timedelta
from django.utils import timezone
from tables.models import Seat
from tests.economy.books import fund
now = timezone.now()
for seat in Seat.objects.filter(table=table, number__in=members):
    user = seat.user
    user.is_guest, user.date_of_birth, user.terms_accepted_at = False, date(1980, 1, 1), now
    user.vip_until = now + timedelta(days=1) if seat.number in vips else None
    user.save()
    fund(user, 100)
"""


@pytest.fixture(scope="module")
def relay(tmp_path_factory):
    process = Relay(tmp_path_factory.mktemp("coturn"))
    process.start()
    yield process
    process.stop()


@pytest.fixture
def embedded_site(running_sites, relay):
    site = running_sites("embedded")
    site.begin_test({"ISTAKA_TIMING": f"{UNHURRIED},{PATIENT}", **relay.environment})
    return site


def public_table(site, members=(0, 1), vips=()):
    table = set_table(site, people=(0, 1), indicator="Y7")
    site.python(MAKE_MEMBERS, table=table.id, members=members, vips=vips)
    return table


def arrive(table, page, seat):
    page.add_init_script(KEEP_CONNECTIONS)
    table.open(page, seat)
    expect(page.locator("#open-chat")).to_be_visible()
    return page


def write(page, text):
    page.locator("#chat-text").fill(text)
    page.keyboard.press("Enter")


def seat(page, place):
    return page.locator(f'.seat[data-place="{place}"]')


def choose(page, place, action):
    seat(page, place).click()
    page.locator("#player").get_by_role("button", name=action, exact=True).click()


def is_heard_at(page):
    return page.evaluate(PLAYED_LEVEL, 30_000) >= 0.1


def is_silent(page):
    expect(page.locator("audio")).to_have_count(0)
    return page.evaluate(PLAYED_LEVEL, 500) == 0


def test_players_chat_and_mute_block_and_report_in_two_taps(embedded_site, new_page):
    table = public_table(embedded_site, members=(0,))
    member, guest = arrive(table, new_page(**LAPTOP), 0), arrive(table, new_page(**UPRIGHT), 1)
    member.locator("#open-chat").click()
    write(member, "<b>dur</b> SİKTİR, sık sık")
    shown = "<b>dur</b> ••••••, sık sık"
    expect(guest.locator(".speech")).to_have_text(shown)
    expect(guest.locator(".unread")).to_have_text("1")
    write(member, "a" * 301)
    expect(member.locator("#toast")).to_contain_text("300 characters at most")
    expect(member.locator("#chat-text")).to_have_value("a" * 301)

    guest.locator("#open-chat").tap()
    expect(guest.locator(".unread")).to_be_hidden()
    expect(guest.locator("#chat-text")).to_be_hidden()
    guest.locator("#chat-log li").tap()
    expect(guest.locator("#player blockquote")).to_have_text(shown)
    guest.get_by_role("button", name="Insults or harassment").tap()
    expect(guest.locator("#toast")).to_contain_text("A moderator will look")
    guest.get_by_role("button", name="Good luck!").tap()
    expect(member.locator("#chat-log .words")).to_have_text([shown, "Good luck!"])

    for act, undo in [("Mute", "Unmute"), ("Block", "Unblock")]:
        choose(member, "right", act)
        expect(member.locator("#chat-log li")).to_have_count(1)
        expect(seat(member, "right").get_by_role("img", name="Muted")).to_be_visible()
        choose(member, "right", undo)
        expect(member.locator("#chat-log li")).to_have_count(2)

    for page, screen in [(member, LAPTOP), (guest, UPRIGHT), (guest, SIDEWAYS)]:
        page.set_viewport_size(screen["viewport"])
        if page.locator("#chat").is_hidden():
            page.locator("#open-chat").click()
        panel, controls = (page.locator(part).bounding_box() for part in ("#chat", ".controls"))
        assert panel["y"] + panel["height"] <= controls["y"] + 1


def test_a_vip_is_heard_through_the_relay_and_a_member_who_sends_audio_is_not(embedded_site, new_page):
    table = public_table(embedded_site, vips=(0,))
    vip, listener = new_page(), new_page()
    fetched = []
    listener.on("request", lambda request: fetched.append(request.url))
    arrive(table, vip, 0)
    arrive(table, listener, 1)
    assert not [url for url in fetched if "/voice/" in url]
    for page in (vip, listener):
        page.locator("#join-voice").click()
    for page in (vip, listener):
        page.wait_for_function("() => connections.at(-1)?.connectionState === 'connected'")
    expect(listener.locator("#push-to-talk")).to_be_hidden()
    expect(listener.locator("audio")).to_have_count(1)
    assert listener.evaluate(PLAYED_LEVEL, 1500) < 0.001

    vip.locator("#push-to-talk").hover()
    vip.mouse.down()
    assert is_heard_at(listener)
    expect(seat(listener, "left")).to_have_class(re.compile("speaking"))
    for side in ("local", "remote"):
        candidates = listener.evaluate(f"stats('{side}-candidate')")
        assert {each["candidateType"] for each in candidates} <= {"relay", "prflx"}
        assert "relay" in {each["candidateType"] for each in candidates}

    listener.evaluate(SEND_A_TONE)
    before = vip.evaluate(PACKETS)
    wait_for(lambda: vip.evaluate(PACKETS) > before + 50)
    assert is_silent(vip)
    expect(seat(vip, "right")).not_to_have_class(re.compile("speaking"))

    choose(listener, "left", "Mute")
    assert is_silent(listener)
    choose(listener, "left", "Unmute")
    assert is_heard_at(listener)
    choose(listener, "left", "Block")
    assert is_silent(listener)
    choose(listener, "left", "Unblock")
    assert is_heard_at(listener)

    # The same tone is heard once the server names its sender, and no longer when it stops.
    change = "from accounts.models import User; User.objects.filter(seats__table=table).update(vip_until=end)"
    listener.evaluate(SEND_A_TONE)
    embedded_site.python(change, table=table.id, end="2999-01-01T00:00Z")
    assert is_heard_at(vip)
    embedded_site.python(change, table=table.id, end=None)
    assert is_silent(vip)
    assert is_silent(listener)
    expect(vip.locator("#push-to-talk")).to_be_hidden()


def test_a_call_goes_on_from_one_hand_to_the_next(embedded_site, new_page):
    pages = [new_page(**LAPTOP), new_page(**LAPTOP)]
    for page in pages:
        page.add_init_script(KEEP_CONNECTIONS)
    vip = Member(embedded_site, pages[0], "Sesli", is_vip=True)
    listener = Member(embedded_site, pages[1], "Dinler")
    for player in (vip, listener):
        player.play()
        player.key("#join-voice")
    vip.key("#deal-now")
    vip.wait_for_deal()
    vip.page.wait_for_function("() => connections.at(-1)?.connectionState === 'connected'")
    vip.page.evaluate(SEND_A_TONE)
    assert is_heard_at(listener.page)

    vip.play_out()
    vip.go_on()
    expect(vip.page.locator(".chair.mine .seat-mark.voice")).to_be_attached()
    assert is_heard_at(listener.page)
    listener.go_on()
    vip.be_dealt_in()
    listener.wait_for_deal()
    expect(listener.page.locator(".seat.speaking")).to_contain_text(vip.name)
    for page in pages:
        assert page.evaluate("connections.map((each) => each.connectionState)") == ["connected"]


@pytest.fixture
def refusing(chromium, new_page):
    """The pages open in a browser whose user refuses the microphone."""
    with launch(chromium.browser_type, "--use-fake-ui-for-media-stream=deny") as new_page.chromium:
        yield
        new_page.contexts.clear()


@pytest.mark.usefixtures("refusing")
def test_with_no_relay_a_phone_agrees_first_and_has_its_microphone_in_the_waiting_room(
    running_sites, new_page
):
    embedded_site = running_sites("embedded")
    embedded_site.begin_test({"ISTAKA_TIMING": UNHURRIED})
    table = set_table(embedded_site, kind="private", code="TALK23")
    embedded_site.python(MAKE_MEMBERS, table=table.id, members=[0], vips=[0])
    page = arrive(table, new_page(**UPRIGHT), 0)
    page.locator("#join-voice").click()
    page.locator("#direct-voice").get_by_role("button", name="Cancel").click()
    expect(page.locator("#join-voice")).to_have_attribute("aria-pressed", "false")
    page.locator("#join-voice").click()
    page.get_by_role("button", name="Agree and join").click()
    for screen in (SIDEWAYS, UPRIGHT):
        page.set_viewport_size(screen["viewport"])
        expect(page.locator("#push-to-talk")).to_be_in_viewport(ratio=1)
        page.locator("#push-to-talk").tap()
    page.locator("#open-chat").click()
    expect(page.locator("#voice-status")).to_contain_text("The microphone was refused")
    mark = page.locator('[data-chair="0"]').get_by_role("img", name="In voice")
    expect(mark).to_be_visible()

    page.evaluate("dispatchEvent(new Event('offline'))")
    page.wait_for_function("() => document.body.dataset.link === 'online'")
    expect(mark).to_be_visible()
    page.locator("#join-voice").click()
    expect(mark).to_be_hidden()
