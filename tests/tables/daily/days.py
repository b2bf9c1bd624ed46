"""Deals that cost no search, and a member who plays one as the table's script does."""

import json
import secrets
from functools import cache

from django.urls import reverse
from django.utils import timezone

from config.ops.demo import daily as demo
from economy.ledger import site_day
from rules_engine import choose_move, view
from tables.daily import deals, hands
from tables.daily.deals import DAY
from tables.models.daily import DailyDeal, DailyTry
from tests.accounts.moderation.staff import signed_in
from tests.accounts.people import member

# Medium beats Easy from the player's seat in both. In Classic, a bot then finishes against Easy.
SECRETS = {"101": "10", "classic": "14"}


@cache
def terms_of(preset):
    terms = {"preset": preset, "secret": SECRETS[preset] * 32, "bot_seed": 1}
    hard = deals.played_by("hard", DailyDeal(**terms))
    return terms | {"par": hands.score_of(hard.state), "hard_moves": hard.moves[0]}


def deal_of(preset="101", days_ago=0):
    day = site_day(timezone.now()) - days_ago * DAY
    return DailyDeal.objects.get_or_create(day=day, preset=preset, defaults=terms_of(preset))[0]


def played(user, deal, level="medium", now=None):
    """A whole try, with no requests."""
    demo.play(user, deal, level, now or timezone.now())
    return DailyTry.objects.filter(user=user, deal=deal).order_by("is_practice").last()


def yesterdays_try(*users):
    """Leaves every deal made that a page could ask for. Returns the last user's try at yesterday's 101."""
    for preset in hands.PRESETS:
        deal_of(preset), deal_of(preset, 1)
    return [played(user, deal_of("101", 1), now=timezone.now() - DAY) for user in users][-1]


class Trier:
    def __init__(self, deal, user=None):
        self.deal, self.user = deal, user or member()
        self.browser, self.heard = signed_in(self.user), []

    def begin(self, **fields):
        self.begun = self.browser.post(reverse("daily_begin", args=[self.deal.day, self.deal.preset]), fields)
        return self

    @property
    def row(self):
        return DailyTry.objects.filter(user=self.user, deal=self.deal).order_by("is_practice").last()

    @property
    def state(self):
        return hands.table_after(self.deal, self.row.moves).state

    def post(self, **frame):
        return self.browser.post(reverse("daily_play", args=[self.row.pk]), {"frame": json.dumps(frame)})

    def send(self, **frame):
        frames = self.post(**frame).json()["frames"]
        self.heard += frames
        return frames

    def next_move(self, level="medium"):
        version = self.row.version
        move = choose_move(view(self.state, 0), level, 0 if level == "hard" else self.deal.bot_seed + version)
        return {"type": "move", "id": secrets.token_hex(8), "version": version, "move": move.to_dict()}

    def move(self, level="medium"):
        return self.send(**self.next_move(level))

    def finish(self, level="medium"):
        while self.row.ended_at is None:
            self.move(level)
        return self

    def page(self, **query):
        return self.browser.get(self.deal.get_absolute_url(), query)
