"""The web app, and play with the server stopped."""

import json
import shutil
from itertools import cycle

import pytest
from django.utils import translation
from playwright.sync_api import expect

from rules_engine import LEVELS, PRESETS, verify
from tests.browser.table.screen import LAPTOP, UNHURRIED, Screen
from tests.support.sites import wait_for

pytestmark = pytest.mark.site_environment(ISTAKA_TIMING=UNHURRIED)

# The secret and the bots' seeds, so that every run plays the same hand.
FIXED_CHANCE = """{
  const random = crypto.getRandomValues.bind(crypto);
  crypto.getRandomValues = (into) =>
    into.length === 32 || into instanceof Uint32Array ? into.fill(7) : random(into);
}"""
KEPT = """async () => {
  const kept = {};
  for (const name of (await caches.keys()).filter((name) => name.includes("release")))
    kept[name] = (await (await caches.open(name)).keys()).map(({ url }) => url);
  return kept;
}"""
# The kept worker plays the first round of each game, and says who moved.
ROUNDS = """async (games) => {
  const { pyodide, engine, names } = JSON.parse(document.querySelector("#config").textContent);
  const script = new URL("worker.js", document.querySelector("script[src*='offline/main']").src);
  const worker = new Worker(script, { type: "module" });
  const ask = (order) => new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => (data.error ? reject(data.error) : resolve(data));
    worker.postMessage(order, [port2]);
  });
  await ask({ type: "load", pyodide, engine });
  const movers = [];
  for (const [preset, level] of games) {
    const saved = { id: "x", rules: { preset }, level, secret: "07".repeat(32) };
    await ask({ type: "open", saved, names, words: {} });
    const [{ game, version }] = (await ask({ type: "sync" })).frames;
    let reply = await ask({ type: "move", id: "a", version, move: { move: "discard", tile: game.rack[0] } });
    while (reply.is_bots_turn) reply = await ask({ type: "bot", seed: 1 });
    movers.push([...new Set(reply.saved.hands[0].map(({ seat }) => seat))]);
  }
  worker.terminate();
  return movers;
}"""


@pytest.fixture
def site(embedded_site):
    """Left stopped, so that the next test starts it with its own settings."""
    yield embedded_site
    embedded_site.environment["ISTAKA_TIMING"] = UNHURRIED
    embedded_site.stop()


@pytest.fixture
def page(site, new_page):
    new_page.expect_error("ERR_CONNECTION_REFUSED|ERR_FAILED|fetching the script")
    small = {**LAPTOP, "viewport": {"width": 900, "height": 600}}
    page = new_page(**small, service_workers="allow", base_url=site.url)
    page.context.add_init_script(FIXED_CHANCE)
    return page


def expect_copy(page, state):
    expect(page.locator("#copy")).to_have_attribute("data-state", state, timeout=120_000)


def seated(page):
    expect(page.locator('body[data-link="online"]')).to_be_attached(timeout=120_000)
    return Screen(page).wait_for_deal()


def saved_hands(page):
    return page.evaluate("JSON.parse(localStorage['istaka.offline-game']).hands")


def discard(screen):
    before = screen.page.locator("body").get_attribute("data-version")
    screen.pieces.filter(has_not=screen.page.locator(".okey")).first.click()
    screen.my_pile.click()
    expect(screen.page.locator("body")).not_to_have_attribute("data-version", before)
    screen.page.locator("body.my-turn:not(.busy), #result[open]").first.wait_for()


def play_the_hand_out(screen):
    while not screen.result.is_visible():
        screen.stock.click()
        screen.wait_for_tiles(15)
        discard(screen)


def test_one_visit_and_then_a_match_with_the_server_stopped(site, page):
    shutil.rmtree(site.folder / "data" / "pyodide", ignore_errors=True)
    page.goto("/")
    wait_for(lambda: page.evaluate("navigator.serviceWorker.controller !== null"))
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    page.get_by_role("link", name="Play offline").first.click()
    expect(page.locator("#not-set-up")).to_contain_text("istaka fetch-offline")
    expect_copy(page, "absent")
    expect(page.locator("#new-game")).to_be_hidden()

    site.manage("fetch-offline")
    page.goto("/")
    assert "pyodide" not in json.dumps(page.evaluate(KEPT)), "Only those who choose it download it."
    page.goto("/offline/")
    expect_copy(page, "ready")
    site.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")

    page.goto("/leagues/")
    expect(page.locator("#unreachable")).to_contain_text("cannot be reached")
    page.locator('[name="preset"][value="classic"]').check()
    page.get_by_label("Easy").check()
    page.locator('[name="hands"]').fill("1")
    page.locator("#start").click()
    assert page.evaluate("localStorage['istaka.offline-game']") is None, "The age gate comes first."
    page.get_by_label("I am 18 or older").check()
    page.locator("#start").click()
    screen = seated(page)
    expect(page.locator(".match")).to_contain_text("hand 1 of 1")

    dealt = sorted(screen.order())
    screen.press("Hint")
    expect(page.locator("body.hinted")).to_be_attached()
    discard(screen)
    screen.press("Take back")
    screen.wait_for_tiles(15)
    assert (sorted(screen.order()), saved_hands(page)) == (dealt, [[]])
    screen.sort("Sort runs")
    discard(screen)
    rack, moves = screen.slots(), saved_hands(page)
    page.reload()
    assert (seated(page).slots(), saved_hands(page)) == (rack, moves)

    play_the_hand_out(screen)
    with page.expect_download() as download:
        page.locator("#record").click()
    record = json.loads(download.value.path().read_text())
    verdict = verify(record)
    assert (verdict.ok, verdict.deal_proven) == (True, True), verdict.error
    assert record["rules"] == {"preset": "classic", "hands": 1}
    assert record["hands"][0]["moves"] == saved_hands(page)[0]

    page.goto("/offline/")
    page.get_by_role("link", name="Score sheet").click()
    page.get_by_label("Eşli").check()
    page.get_by_role("button", name="Start the sheet").click()
    page.get_by_label("Who opened first?").select_option("Player 1", timeout=120_000)
    page.get_by_role("radio", name="Player 1").check()
    page.get_by_role("button", name="Add to the sheet").click()
    expect(page.locator("tfoot td")).to_have_text(["−101", "404"])
    page.goto(
        "/tools/rack-checker/?preset=101-teams&twin_pair=on&indicator=Y7&tiles=R2+R2+B4+B4+K5+K5+Y9+Y9+B1+Y7"
    )
    expect(page.locator("#verdict h2")).to_have_text("You can open!", timeout=120_000)
    expect(page.locator("#rack .tile")).to_have_count(10)


def test_a_new_release_replaces_the_copy_and_the_saved_game_goes_on_in_turkish(site, page):
    site.manage("fetch-offline")
    # As on an iPhone's home screen, where the first start fetches the game.
    page.add_init_script("navigator.standalone = true")
    page.goto("/")
    expect(page.locator("#app-copy .notice-success")).to_be_visible(timeout=120_000)
    assert "pyodide" in json.dumps(page.evaluate(KEPT))
    [old_release] = page.evaluate(KEPT)
    round_one = [{"seat": 0, "move": "discard", "tile": "R2"}]
    game = {"id": "x", "rules": {"preset": "classic"}, "level": "easy", "secret": "07" * 32}
    page.evaluate(
        "(game) => localStorage.setItem('istaka.offline-game', JSON.stringify(game))",
        game | {"hands": [round_one]},
    )
    closed, page = page, page.context.new_page()
    closed.close()

    # The bots' pace is written in the kept table, so another pace is another release.
    site.environment["ISTAKA_TIMING"] = UNHURRIED.replace("bot_pace=0", "bot_pace=0.002")
    site.restart()
    page.goto("/offline/")
    expect_copy(page, "ready")
    site.stop()
    [new_release] = page.evaluate(KEPT)
    assert new_release != old_release

    page.reload()
    page.get_by_role("button", name="Türkçe").click()
    expect(page.locator("html")).to_have_attribute("lang", "tr")
    page.locator("#saved").click()
    screen = seated(page)
    screen.wait_for_turn()
    assert saved_hands(page)[0][:1] == round_one
    assert page.evaluate("gettext('Your turn')") != "Your turn"
    page.locator("#take-back").click()
    screen.wait_for_tiles(15)
    page.locator("#take-back").click()
    refusal = "You have made no move in this hand to take back."
    with translation.override("tr"):
        turkish = translation.gettext(refusal)
    assert turkish != refusal
    expect(page.locator("#narration")).to_contain_text(turkish)

    games = list(zip(PRESETS, cycle(LEVELS)))
    assert page.evaluate(ROUNDS, games) == [[0, 1, 2, 3]] * len(games)
