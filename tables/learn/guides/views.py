"""The guides. Every figure that an operator can change is read from where it is set."""

from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import select_template
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from accounts.plumbing.providers import ask_by_name
from economy import terms
from economy.escrow import prize
from economy.models import Tier
from rules_engine import PRESETS, Game, Rules, new_match
from rules_engine.sheet import score_entry
from tables.choosing.words import wording
from tables.learn.guides import scenes
from tables.learn.guides.comparison import traits
from tables.learn.guides.examples import OKEY
from tables.learn.guides.glossary import TERMS
from tables.learn.guides.worked import SEAT_NAMES, WORKED_HANDS
from tables.learn.tools.wording import working
from tables.lobby import menu
from tables.models.careers import Rewards
from tables.models.seat import SEATS
from tables.seats import presence, walkouts
from tables.timing import timing


def _page(request: HttpRequest, name: str, **context: object) -> HttpResponse:
    return render(request, f"tables/rules/{name}.html", context)


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return _page(request, "index", games=menu.game_cards())


@require_safe
def guide(request: HttpRequest, preset: str) -> HttpResponse:
    """A game with no guide of its own yet gets what all games share."""
    if preset not in PRESETS:
        raise Http404(gettext("There is no such game."))
    rules, game = Rules(preset), PRESETS[preset]
    context = {
        "game": game,
        "title": gettext(game.title),
        "traits": traits(rules),
        "options": [
            (wording(name), option) for name, option in game.options.items() if not option.is_house_rule
        ],
        "penalties": [(scene, scene.play(preset)) for scene in _penalties(game)],
        "house_rules": [
            (
                name,
                wording(name),
                [(scene, scene.play(preset)) for scene in scenes.OF_HOUSE_RULES.get(name, ())],
            )
            for name, option in game.options.items()
            if option.is_house_rule
        ],
        "worked": _worked_hand(rules),
        "okey": OKEY,
    }
    template = select_template([f"tables/rules/games/{preset}.html", "tables/rules/guide.html"])
    return HttpResponse(template.render(context, request))


def _penalties(game: Game) -> list[scenes.Scene]:
    usual = scenes.OF_101 if game.discard_penalty else []
    return usual + [scenes.SHORT_OPENING] * bool(game.short_opening_penalty)


def _worked_hand(rules: Rules) -> dict[str, Any] | None:
    hand = WORKED_HANDS.get(rules.preset)
    if hand is None or (result := score_entry(new_match(rules), hand.entry).result) is None:
        return None
    racks = [rack.split() for rack in hand.racks]
    seats = zip(SEAT_NAMES, racks, map(working, result.lines), hand.points, strict=True)
    is_summed = rules.game.teams and not rules.game.shares_lines
    return {"story": hand.story, "seats": list(seats), "teams": result.totals[:2] if is_summed else ()}


@require_safe
def comparison(request: HttpRequest) -> HttpResponse:
    return _page(request, "comparison", games=[(game, traits(Rules(name))) for name, game in PRESETS.items()])


@require_safe
def glossary(request: HttpRequest) -> HttpResponse:
    return _page(request, "glossary", terms=TERMS)


@require_safe
def rule_of_34(request: HttpRequest) -> HttpResponse:
    return _page(request, "rule_of_34")


@require_safe
def clocks(request: HttpRequest) -> HttpResponse:
    count, minutes = next((count, wait) for count, wait in enumerate(walkouts.WAIT_MINUTES) if wait)
    waits = {"count": count, "least": minutes, "most": walkouts.WAIT_MINUTES[-1]}
    return _page(request, "clocks", timing=timing(), timeouts=presence.MOST_TIMEOUTS, waits=waits)


@require_safe
def bots(request: HttpRequest) -> HttpResponse:
    tiers, labelled = Tier.objects.filter(is_open=True), settings.LABEL_BOTS
    return _page(request, "bots", timing=timing(), terms=terms.current(), tiers=tiers, labelled=labelled)


@require_safe
def chips(request: HttpRequest) -> HttpResponse:
    offer = terms.current()
    fees = (offer.fee_percent, offer.vip_fee_percent)
    tiers = [
        (tier, *(prize(SEATS * tier.stake, 1, fee).chips for fee in fees))
        for tier in Tier.objects.filter(is_open=True)
    ]
    return _page(request, "chips", terms=offer, tiers=tiers)


@require_safe
def leagues(request: HttpRequest) -> HttpResponse:
    return _page(request, "leagues", rewards=Rewards.current(), **ask_by_name("GUIDE_FIGURES")["leagues"])


@require_safe
def fair_deal(request: HttpRequest) -> HttpResponse:
    return _page(request, "fair_deal")
