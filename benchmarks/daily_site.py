"""The part of `benchmarks.daily` that runs inside the throw-away site."""

import random
import statistics
import time
from collections import Counter
from datetime import date, timedelta

from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.membership.joining import create_member
from accounts.models import Club, ClubMember, Friendship, User
from config.ops.demo import daily
from economy.ledger import site_day
from tables.daily import deals
from tables.models.daily import DailyDeal, DailyScore, DailyTry

FRIENDS = 100
CLUB_MEMBERS = 1000
REQUESTS = 40


def measure(sizes: list[int]) -> list[tuple[str, int, int, float]]:
    """For each table and number of tries: the page's queries, and its median time in milliseconds."""
    then = timezone.now() - timedelta(days=1)
    reader = create_member("Reader", "reader@daily.invalid", None, date(1990, 1, 1), then)
    club = Club.objects.create(name="Club", name_key="club", founded_at=then)
    ClubMember.objects.create(club=club, user=reader, joined_at=then)
    deal = deals.make(site_day(then), "101")
    daily.play(reader, deal, "medium", then)
    browser = Client(headers={"host": "localhost"})
    browser.force_login(reader)
    found = []
    for size in sizes:
        add_tries(deal, size - deal.tries.count(), reader, club)
        if connection.vendor == "postgresql":
            connection.cursor().execute("ANALYZE")
        for table, query in (("friends", ""), ("club", f"?club={club.pk}")):
            found.append((table, size, *_timed(browser, deal.get_absolute_url() + query)))
    return found


@transaction.atomic
def add_tries(deal: DailyDeal, count: int, reader: User, club: Club) -> None:
    """Made-up scores, spread more widely than those of one real deal, and with no moves behind them."""
    now, first = timezone.now(), deal.tries.count()
    users = User.objects.bulk_create([User(username=f"Player {first + n}") for n in range(count)], 2000)
    ended = {"is_practice": False, "begun_at": now, "ended_at": now, "streak": 1, "is_tallied": True}
    made = [DailyTry(deal=deal, user=user, score=round(random.gauss(0, 300)), **ended) for user in users]
    DailyTry.objects.bulk_create(made, 2000)
    totals = Counter(each.score or 0 for each in made) + Counter(
        dict(deal.scores.values_list("score", "players"))
    )
    deal.scores.all().delete()
    DailyScore.objects.bulk_create(
        DailyScore(deal=deal, score=score, players=n) for score, n in totals.items()
    )
    Friendship.objects.bulk_create(
        Friendship(sender=reader, recipient=user, asked_at=now, accepted_at=now)
        for user in users[: max(0, FRIENDS - first)]
    )
    ClubMember.objects.bulk_create(
        ClubMember(club=club, user=user, joined_at=now) for user in users[: max(0, CLUB_MEMBERS - first)]
    )


def _timed(browser: Client, address: str) -> tuple[int, float]:
    if (status := browser.get(address).status_code) != 200:
        raise RuntimeError(f"{address} answered {status}.")
    with CaptureQueriesContext(connection) as captured:
        browser.get(address)
    queries, times = len(captured), []
    for _ in range(REQUESTS):
        began = time.perf_counter()
        browser.get(address)
        times.append(time.perf_counter() - began)
    return queries, 1000 * statistics.median(times)
