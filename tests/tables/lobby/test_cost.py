"""What keeps the lobby cheap: few queries, and fragments that are drawn once."""

import re

from django.conf import settings
from django.test import override_settings
from django.utils import timezone

from accounts.models import Notice, User
from accounts.social import friends
from economy import bonuses
from economy.models import Terms, Tier
from tables.lobby.hall import keeping
from tests.accounts.moderation.staff import signed_in
from tests.accounts.people import member
from tests.economy.books import fund

QUERIES = 13
# The tables, the blocks of those listed, and the number online. All lobbies share them.
SHARED_QUERIES = 3
NOTHING_KEPT = {"template_fragments": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}


def test_a_members_lobby_takes_few_queries(world, django_assert_num_queries, monkeypatch):
    monkeypatch.setattr(keeping, "monotonic", lambda: -30)
    world.play_now(preset="101")
    browser = signed_in(member())
    fund(browser.user, 5000)
    browser.get("/")
    with django_assert_num_queries(QUERIES):
        browser.get("/")
    monkeypatch.setattr(keeping, "monotonic", lambda: -25)
    with django_assert_num_queries(QUERIES + SHARED_QUERIES):
        browser.get("/")


def test_a_kept_fragment_never_shows_what_was_true_of_another_page_reader_or_time(db):
    browser, now = signed_in(member()), timezone.now()

    def read(path, language):
        page = browser.get(path, headers={"Accept-Language": language}).text
        return re.sub(r'"csrfmiddlewaretoken" value="\w+"', "", page)

    def choose_game():
        session = browser.session
        session.update({"last_game": "51", "last_tier": "rookie", "last_length": "match"})
        session.save()

    changes = [
        lambda: fund(browser.user, 600),
        lambda: bonuses.claim_bonus(browser.user.pk, now),
        lambda: Terms.objects.update(fee_percent=9, daily_bonus=70),
        lambda: Tier.objects.filter(slug="rookie").update(stake=101),
        lambda: Tier.objects.filter(slug="amateur").update(min_members=3),
        choose_game,
        lambda: Notice.objects.create(user=browser.user, sent_at=now),
        lambda: friends.befriend(member(), browser.user, now),
        lambda: User.objects.update(is_staff=True),
        browser.logout,
    ]
    views = [("/", "en"), ("/", "tr"), ("/wallet/", "tr")]
    for view in views:
        read(*view)
    for change in changes:
        change()
        kept = [read(*view) for view in views]
        with override_settings(CACHES=settings.CACHES | NOTHING_KEPT):
            assert kept == [read(*view) for view in views]
