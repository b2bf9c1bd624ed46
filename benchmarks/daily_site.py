"""The part of `benchmarks.daily` that runs inside each throw-away site."""

from datetime import date, timedelta

from django.db import connection, transaction
from django.utils import timezone

from accounts.membership.joining import create_member
from accounts.models import Club, ClubMember, Friendship, User
from benchmarks.filling import insert, insert_members
from config.ops.demo import daily
from economy.ledger import site_day
from tables.models.daily import DailyDeal, DailyScore, DailyTry

FRIENDS = 100
CLUB_MEMBERS = 1000
NOW = "CURRENT_TIMESTAMP"


def fill(tries: int) -> dict[str, object]:
    """Yesterday's deal, with the same tiles on every site. The reader really plays it."""
    then = timezone.now() - timedelta(days=1)
    reader = create_member("Reader", "reader@daily.invalid", None, date(1990, 1, 1), then)
    club = Club.objects.create(name="Club", name_key="club", founded_at=then)
    ClubMember.objects.create(club=club, user=reader, joined_at=then)
    deal = DailyDeal.objects.create(
        day=site_day(then), preset="101", secret="0" * 64, bot_seed=0, hard_moves=[], par=0
    )
    daily.play(reader, deal, "medium", then)
    add_tries(deal, tries - 1, reader, club)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    return {"reader": reader.pk, "deal": deal.get_absolute_url(), "club": club.pk}


@transaction.atomic
def add_tries(deal: DailyDeal, count: int, reader: User, club: Club) -> None:
    """Made-up scores, spread more widely than those of one real deal, and with no moves behind them."""
    last = User.objects.latest("pk").pk
    insert_members(last + 1, last + count)
    new = f"accounts_user WHERE id > {last}"
    ended = {"is_practice": False, "begun_at": NOW, "ended_at": NOW, "streak": 1, "is_tallied": True}
    own = {"id": "'try' || id", "user_id": "id", "score": "id * 7919 %% 1801 - 900"}
    insert(DailyTry, new, deal_id=deal.pk, **own, **ended)
    deal.scores.all().delete()
    tallied = f"tables_dailytry WHERE deal_id = {deal.pk} AND is_tallied GROUP BY score"
    insert(DailyScore, tallied, deal_id=deal.pk, score="score", players="count(*)")
    first = f"{new} ORDER BY id LIMIT"
    accepted = {"asked_at": NOW, "accepted_at": NOW}
    insert(Friendship, f"{first} {FRIENDS}", sender_id=reader.pk, recipient_id="id", **accepted)
    insert(ClubMember, f"{first} {CLUB_MEMBERS - 1}", club_id=club.pk, user_id="id", joined_at=NOW)
