"""What a browser fetches in order to play with no network."""

import io
import json
import re
import struct
import subprocess
import sys
import zipfile
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlencode

import pytest
from django.contrib.staticfiles import finders
from django.utils import timezone, translation

import rules_engine
from accounts.membership import marks
from rules_engine.offline import OfflineMatch
from rules_engine.scoring import Doubling, Reason
from tables.learn.offline import engine, pages, pyodide, release, tools
from tests.accounts.people import member

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    monkeypatch.setattr(pyodide, "is_installed", lambda: True)


def test_an_offline_state_has_the_keys_of_the_servers(world):
    player = world.play_computer()
    player.connect()
    saved = {"id": "x", "rules": {"preset": "classic"}, "level": "easy", "secret": "07" * 32}
    offline = OfflineMatch(saved, "ABCD", {}).table.whole_frame() | {"now": 0}
    assert offline.keys() == player.frame.keys()


def test_the_browser_gets_the_engines_own_files(client):
    with zipfile.ZipFile(io.BytesIO(client.get(engine.url()).content)) as bundle:
        sent = {name: bundle.read(name) for name in bundle.namelist() if name.endswith(".py")}
    package = Path(rules_engine.__file__).parent
    assert sent == {
        str(path.relative_to(package.parent)): path.read_bytes() for path in package.rglob("*.py")
    }


IN_A_BROWSER = """
import json, sys
sys.path.insert(0, ".")
from tables.learn.tools.in_browser import start
answer = start("tr")
print(json.dumps([answer(*question) for question in json.loads(sys.argv[1])]))
"""


@pytest.mark.slow
def test_the_browsers_copy_of_the_tools_needs_nothing_else_and_answers_as_the_site_does(client, tmp_path):
    for bundle in (engine, tools):
        zipfile.ZipFile(io.BytesIO(client.get(bundle.url()).content)).extractall(tmp_path)
    sheet = json.dumps({"rules": {"preset": "101-teams"}, "names": list("abcd"), "hands": []})
    questions = [
        ("sheet", "action=start&preset=101&target=5"),
        ("sheet", urlencode({"sheet": sheet, "action": "add", "next-finisher": "nobody"})),
        ("checker", "preset=101&twin_pair=on&indicator=Y7&tiles=R2+R2+Y7+B4"),
    ]
    command = [sys.executable, "-I", "-S", "-c", IN_A_BROWSER, json.dumps(questions)]
    copied = json.loads(subprocess.run(command, cwd=tmp_path, stdout=subprocess.PIPE, check=True).stdout)
    headers = {"X-Fragment": "1", "Accept-Language": "tr"}
    addresses = {"sheet": "/tools/score-sheet/", "checker": "/tools/rack-checker/"}
    served = [client.get(f"{addresses[tool]}?{query}", headers=headers).text for tool, query in questions]
    assert copied == [html.replace(' href="/rules/101-teams/"', "") for html in served]
    assert "Açamadı: 202" in copied[1]


def test_the_engines_words_are_translated():
    with translation.override("tr"):
        assert engine.words()["It is not your turn."] == translation.gettext("It is not your turn.")


def test_the_kept_table_names_every_line_of_a_score_in_its_language():
    with translation.override("tr"):
        labels = json.loads(re.search(r'id="score-labels"[^>]*>(.*?)</script>', pages.table())[1])
    assert set(labels) == {*Reason, *Doubling}
    assert (labels["never_opened"], labels["in_one_go"]) == ("Açamadı", "elden")


def test_a_download_cannot_mix_two_releases(client):
    for page in ("/offline/table/", "/offline/fallback/"):
        assert client.get(page, {"release": release.contents().name}).status_code == 200
        assert client.get(page, {"release": "earlier"}).status_code == 409
    assert client.get("/offline/engine.zip", {"digest": "earlier"}).status_code == 409


def test_kept_pages_hold_nothing_personal(client):
    pages = ("/offline/table/", "/offline/fallback/", "/offline/score-sheet/", "/offline/rack-checker/")
    visitors = [client.get(page).content for page in pages]
    client.force_login(member("Nermin"))
    assert [client.get(page).content for page in pages] == visitors


def test_somebody_who_may_not_play_gets_no_game_and_loses_the_copy(client):
    def is_shut():
        page = client.get("/offline/").text
        turned_back = client.get("/offline/table/").status_code == 302
        return 'id="new-game"' not in page, 'data-wish="forget"' in page, turned_back

    assert is_shut() == (False, False, False)
    client.cookies[marks.MINOR] = "1"
    assert is_shut() == (True, True, True)
    del client.cookies[marks.MINOR]
    client.force_login(member(break_until=timezone.now() + timedelta(days=1)))
    assert is_shut() == (True, True, True)


def test_the_manifest_names_icons_of_the_sizes_that_it_says(client):
    assert 'rel="manifest" href="/manifest.webmanifest"' in client.get("/").text
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    for icon in icons:
        content = Path(finders.find("offline/" + icon["src"].rpartition("/")[2])).read_bytes()
        assert "{}x{}".format(*struct.unpack(">II", content[16:24])) == icon["sizes"]
