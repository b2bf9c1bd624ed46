from datetime import date

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.membership.erasure import erase
from accounts.models import User
from accounts.moderation import sanctioning
from accounts.moderation.sanctions import Kind
from accounts.social import friends
from benchmarks.daily_site import add_tries
from tables.daily import boards, calendar, scores
from tables.daily.deals import DAY
from tables.models.daily import DailyScore, DailyTry
from tests.accounts.moderation.staff import sanction
from tests.accounts.people import member
from tests.support.clubs import make_club
from tests.tables.daily.days import Trier, deal_of


def befriend(one, other, now):
    friends.befriend(one.user, other.user, now)
    friends.befriend(other.user, one.user, now)


def board(trier, **query):
    return [(rank, each.user.username) for rank, each in trier.page(**query).context["board"].rows]


def circle(world):
    """Ada and Bora play alike, and better than Can. Can is a friend of both."""
    deal = deal_of()
    levels = {"Ada": "medium", "Bora": "medium", "Can": "easy"}
    ada, bora, can = (Trier(deal, member(name)).begin().finish(level) for name, level in levels.items())
    befriend(can, ada, world.now)
    befriend(can, bora, world.now)
    return ada, bora, can


def test_equal_scores_share_a_rank_among_everybody_friends_and_a_club(world):
    ada, bora, can = circle(world)
    assert [each.page().context["crowd"].rank for each in (ada, bora, can)] == [1, 1, 3]
    assert sorted(board(can)) == [(1, "Ada"), (1, "Bora"), (3, "Can")]
    assert board(ada) == [(1, "Ada"), (2, "Can")]
    club = make_club(ada.user, bora.user)
    assert sorted(board(ada, club=club.pk)) == [(1, "Ada"), (1, "Bora")]
    assert can.page(club=club.pk).context["club"] is None


def test_par_and_the_others_scores_are_hidden_until_one_has_played(world):
    ada, _bora, _can = circle(world)
    waiting = Trier(ada.deal).begin()
    befriend(waiting, ada, world.now)
    waiting.move()
    deal_of("classic")
    hidden = ("Ada", scores.in_words(ada.row.score), scores.in_words(ada.deal.par))
    for _day in range(2):
        text = waiting.page().text + waiting.browser.get(reverse("daily_day", args=[ada.deal.day])).text
        assert [words for words in hidden if words in text] == []
        world.traveller.shift(DAY)
    assert all(words in waiting.finish().page().text for words in hidden)


def test_a_block_a_ban_and_a_deletion_reach_the_tables_the_chart_and_the_best_line(world):
    ada, bora, can = circle(world)
    DailyTry.objects.filter(user=bora.user).update(ended_at=world.now + DAY / 24)
    world.traveller.shift(DAY)
    links = [reverse("daily_share", args=[ada.row.pk]), f"{ada.deal.get_absolute_url()}lines/{ada.row.pk}/"]

    def seen():
        page = can.page().context
        opens = {can.browser.get(link).status_code for link in links}
        return page["best"].user.username, len(page["board"].rows), page["crowd"].players, opens

    assert seen() == ("Ada", 3, 3, {200})
    ban = sanction(ada.user, Kind.BAN)
    assert seen() == ("Bora", 2, 2, {404})
    sanctioning.lift(member(is_superuser=True), ban, "A mistake", world.now)
    renamed = User.objects.get(pk=ada.user.pk)
    renamed.username = "Adalet"
    renamed.save()
    assert seen() == ("Adalet", 3, 3, {200})
    friends.block(renamed, can.user, world.now)
    assert seen() == ("Bora", 2, 3, {404})
    for each in (ada, bora):
        erase(each.user.pk, world.now)
    assert seen() == ("Can", 1, 1, {404})


def test_a_shared_result_opens_for_a_visitor_with_a_title_and_a_description(world, client):
    trier = Trier(deal_of(), member("Ada")).begin().finish()
    page = trier.page()
    score = scores.in_words(trier.row.score)
    assert f"{score} · " in page.context["card"].text
    shared = client.get(page.context["link"]).text
    assert f'property="og:title" content="Ada: {score} in Okey 101' in shared
    assert "The same tiles for everybody" in shared.partition("</head>")[0]


def test_the_result_page_takes_as_many_queries_however_many_have_played(world):
    trier = Trier(deal_of()).begin().finish()
    club = make_club(trier.user)
    world.traveller.shift(DAY)
    counts = []
    for more in (3, 120):
        add_tries(trier.deal, more, trier.user, club)
        trier.page()
        with CaptureQueriesContext(connection) as queries:
            pages = [trier.page().context, trier.page(club=club.pk).context]
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert pages[1]["crowd"].players == pages[1]["board"].players == 124
    assert len(pages[1]["board"].rows) <= boards.LISTED + 1
    assert trier.row in [each for _rank, each in pages[1]["board"].rows]


def test_the_chart_has_a_few_bars_that_hold_everybody_and_marks_two(world):
    deal = deal_of()
    DailyScore.objects.bulk_create(
        DailyScore(deal=deal, score=score, players=2) for score in range(-900, 900, 7)
    )
    crowd = scores.crowd_at(deal, -900)
    assert len(crowd.bars) <= scores.MOST_BARS
    assert sum(bar.players for bar in crowd.bars) == crowd.players == crowd.rank + 1
    assert ([bar.is_own for bar in crowd.bars].index(True), sum(bar.is_par for bar in crowd.bars)) == (
        len(crowd.bars) - 1,
        1,
    )
    assert list(map(scores.in_words, (0, 6, -2, 304))) == ["0", "+2", "−0.7", "+101.3"]


def test_the_calendar_links_past_deals_and_marks_what_was_played(world):
    user = member()
    deal_of("101", 20), deal_of("101", -1)
    Trier(deal_of("classic"), user).begin().finish()
    Trier(deal_of("101", 4), user).begin(practice="on").finish()
    today = date(2026, 3, 10)
    month = calendar.month_of(today, today, user)
    linked = {day.day.day: day.marks for week in month.weeks for day in week if day and day.has_deal}
    assert linked == {6: ["practised", ""], 9: ["", ""], 10: ["", "counted"]}
    assert (month.earlier, month.later) == (date(2026, 2, 28), None)


def test_the_lobbys_tile_follows_the_streak(world):
    trier = Trier(deal_of())
    assert "Same tiles for all" in trier.browser.get("/").text
    assert "1 day running" in trier.begin().finish().browser.get("/").text
    world.traveller.shift(DAY)
    assert "Keep your streak" in trier.browser.get("/").text
