"""Makes the screenshots and the previews' pictures afresh. It runs only when pytest is given this file."""

import subprocess
from contextlib import ExitStack

import pytest

from tests.browser.previews import drawings
from tests.browser.table.screen import LAPTOP, await_turn, lay, sit
from tests.config.commands import CHECKOUT
from tests.support.tables import set_table

PHONE = {**LAPTOP, "viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
RACK = "K2 R4 R5 R6 R7 B10 B11 B12 B13 K12 Y12 R12 K5 K6 K7 Y8 B3 Y3 R10 Y1 B6 K9"
LAID = {
    1: ["run Y9 Y10 Y11 Y12", "set R13 Y13 K13", "run B7 B8 B9"],
    2: ["run K8 K9 K10 K11", "set R11 Y11 B11", "run R7 R8 R9", "set R4 Y4 K4"],
    3: ["pair B1 B1", "pair R2 R2", "pair Y5 Y5", "pair K3 K3", "pair B5 B5"],
}
NAME_THE_PLAYERS = """
    from django.utils import timezone
    from accounts.models import User
    from tables.play.changes import changing

    faces = ("lad-sky", "grandma-purple", "uncle-orange", "lass-teal")
    with changing(table, timezone.now()) as live:
        for seat, name, face in zip(live.people, names, faces):
            User.objects.filter(pk=seat.user_id).update(nickname=name, face=face)
            seat.name, seat.face, seat.guest = name, face, False
"""


def save(page, name):
    """With a palette, by pngquant, the file is a fraction of the size."""
    command = ["pngquant", "--force", "--strip", "--output", CHECKOUT / name, "-"]
    subprocess.run(command, input=page.screenshot(), check=True)


def test_previews(new_page):
    page = new_page(viewport={"width": 1200, "height": 630})
    for kind, drawing in drawings().items():
        page.set_content(f'<body style="margin: 0; overflow: hidden">{drawing}')
        save(page, f"static/img/previews/{kind}.png")


@pytest.mark.site_environment(ISTAKA_TIMING="salt=60")
@pytest.mark.parametrize(("name", "device"), [("table", LAPTOP), ("phone", {**PHONE, "locale": "tr"})])
def test_screenshots(embedded_site, new_page, name, device):
    racks = {seat: " ".join(meld.split(maxsplit=1)[1] for meld in melds) for seat, melds in LAID.items()}
    deal = {"indicator": "Y7", "racks": {0: RACK, **racks}, "stock": "R1 K1 B2 Y2"}
    table = set_table(embedded_site, people=(0, 1, 2, 3), rules={"preset": "101"}, **deal)
    embedded_site.python(NAME_THE_PLAYERS, table=table.id, names=["Deniz", "Nermin", "Kemal", "Elif"])
    screen = sit(table, new_page(**device))
    with ExitStack() as present:
        players = {seat: present.enter_context(table.connect(seat)) for seat in LAID}
        screen.drag(screen.piece("K2"), screen.my_pile)
        for seat, player in players.items():
            await_turn(player)
            drawn = player.play("draw")["game"]["rack"][-1]
            lay(player, *LAID[seat])
            player.play("discard", tile=drawn)
        screen.wait_for_turn()
        screen.stock.click()
        screen.wait_for_tiles(22)
        screen.sort("Sort runs" if name == "table" else "Seri diz")
        screen.page.mouse.move(0, 0)
        # Until the players' words about their openings have gone.
        screen.page.wait_for_timeout(4000)
        save(screen.page, f"docs/{name}.png")
