"""Every example that a guide draws is played in that guide's game."""

import re

import pytest
from django.test import Client

from rules_engine import PRESETS, IllegalMove, Rack, Rules, new_match
from rules_engine.melds import Kind, add_tile, read_meld, swap_okeys
from rules_engine.sheet import score_entry
from rules_engine.solver import cover
from rules_engine.tiles import number_of, okey_for, parse_tiles
from tables.learn.guides.examples import EXAMPLES, INDICATOR, OKEY, Claim
from tables.learn.guides.scenes import OF_HOUSE_RULES
from tables.learn.guides.worked import WORKED_HANDS
from tests.rules_engine.positions import play, start

PAGES = {**{preset: preset for preset in PRESETS}, "rule-of-34": "101"}


def shown_on(page):
    """Each example's name, with the tiles drawn for it."""
    html = Client().get(f"/rules/{page}/").content.decode()
    figures = re.findall(r'data-example="([\w-]+)"(.*?)</figure>', html, re.DOTALL)
    return {name: re.findall(r'data-tile="(\w+)"', figure) for name, figure in figures}


def kind_of(group):
    if len(group) == 2:
        return Kind.PAIR
    return Kind.SET if len({number_of(tile, OKEY) for tile in group if tile != OKEY}) == 1 else Kind.RUN


def is_meld(preset, group):
    if not PRESETS[preset].is_open:
        return cover(group, OKEY, wrap=bool(Rules(preset)["wrap"])) is not None
    return bool(read_meld(kind_of(group), group, OKEY))


def finishes(preset, example):
    result = play(start(preset, f"{example.laid.replace('|', '')} {example.tile}"), f"finish {example.tile}")
    if not PRESETS[preset].is_open:
        assert [line.points for line in result.result.lines[1] if line.reason == "finish"] == [
            -example.points
        ]
    return result.result.finisher == 0


def opens(preset, example):
    melds = [read_meld(kind_of(group), group, OKEY) for group in example.groups]
    worth = len(melds) if melds[0].kind is Kind.PAIR else sum(meld.points for meld in melds)
    assert worth == example.points
    if terms := re.match(r"(\d+(?: \+ \d+)+) =", example.text):
        assert [int(term) for term in terms[1].split("+")] == [meld.points for meld in melds]
    lay = "lay " + " / ".join(f"{meld.kind} {meld}" for meld in melds)
    return play(start(preset, example.laid.replace("|", "")), lay).hand.opened[0] is not None


def engine_allows(preset, example):
    first = example.groups[0]
    match example.claim:
        case Claim.OKEY:
            return (okey_for(first[0]),) == example.extra
        case Claim.MELD:
            return all(is_meld(preset, group) for group in example.groups)
        case Claim.PAIR:
            return all(read_meld(Kind.PAIR, group, OKEY) for group in example.groups)
        case Claim.FINISH:
            return finishes(preset, example)
        case Claim.OPENING:
            return opens(preset, example)
        case Claim.ADD:
            return bool(add_tile(read_meld(kind_of(first), first, OKEY), example.tile, None, OKEY))
        case Claim.SWAP:
            return swap_okeys(read_meld(kind_of(first), first, OKEY), example.extra, OKEY)[1] == 1


@pytest.mark.parametrize("page", PAGES)
def test_the_engine_agrees_with_each_example_on_the_page(page):
    shown = shown_on(page)
    assert len(shown) >= 3
    for name, tiles in shown.items():
        example = EXAMPLES[name]
        assert tuple(tiles) == sum(example.groups, ()) + example.extra
        try:
            is_allowed = engine_allows(PAGES[page], example)
        except IllegalMove:
            is_allowed = False
        assert is_allowed == example.holds, name


def test_every_example_is_on_some_page():
    assert {name for page in PAGES for name in shown_on(page)} == set(EXAMPLES)


@pytest.mark.parametrize("name", [name for name in EXAMPLES if name.startswith("middles-3")])
def test_three_times_the_middles_is_the_worth_of_the_melds(name):
    example = EXAMPLES[name]
    middles = [number_of(group[1], OKEY) for group in example.groups]
    assert f"{' + '.join(map(str, middles))} = {sum(middles)}" in example.text
    assert 3 * sum(middles) == example.points


@pytest.mark.parametrize("preset", PRESETS)
def test_the_worked_hand_scores_as_printed_from_the_racks_drawn(client, preset):
    hand = WORKED_HANDS[preset]
    Rack.parse(" ".join(hand.racks), INDICATOR)
    for rack, tally in zip(map(parse_tiles, hand.racks), hand.entry.tallies, strict=True):
        okeys = rack.count(OKEY) if PRESETS[preset].family == "101" else 0
        assert (sum(number_of(tile, OKEY) for tile in rack) - 8 * okeys, okeys) == (tally.left, tally.okeys)
    page = client.get(f"/rules/{preset}/").content.decode()
    printed = [int(each.replace("−", "-")) for each in re.findall(r'"number"><b>(.+?)</b>', page)]
    assert tuple(printed) == score_entry(new_match(Rules(preset)), hand.entry).result.points


OF_101 = ["You +101", "You +101"]
HOUSE_RULES_OF_101 = ["You +110", "You +140", "You +101", "You −101", "You +101", "Refused", "This"]


@pytest.mark.parametrize(
    ("preset", "outcomes"),
    [
        ("101", [*OF_101, "You −202 On +404 Opposite +404 On +404", *HOUSE_RULES_OF_101]),
        ("101-rounds", [*OF_101, "You −101 On +202 Opposite +202 On +202", "You +101", *HOUSE_RULES_OF_101]),
        ("101-teams", [*OF_101, "You −202 On +404 Opposite 0 On +404", "Refused", *HOUSE_RULES_OF_101]),
        ("canak", ["On −4 Opposite −4 On −4"]),
        ("51", []),
    ],
)
def test_each_penalty_bonus_and_house_rule_is_played_out_on_the_page(client, preset, outcomes):
    """An outcome is each line's first word, and its points."""
    scenes = re.findall(r"data-scene(.*?)</figure>", client.get(f"/rules/{preset}/").text, re.DOTALL)
    lines = [re.findall(r'"scored">(?:<\w+>)*(\w+).*?(?:<b>(.*)</b>)?</p>', scene) for scene in scenes]
    assert [" ".join(word for line in scene for word in line if word) for scene in lines] == outcomes


def test_every_house_rule_has_a_scene():
    options = {name for game in PRESETS.values() for name, each in game.options.items() if each.is_house_rule}
    assert options == set(OF_HOUSE_RULES)
