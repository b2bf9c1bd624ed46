from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.test import Client
from django.urls import reverse

from accounts.clubs import founding, links, members
from accounts.moderation.roles import Role, appoint
from accounts.moderation.sanctions import Kind
from accounts.social import friends
from economy import wallets
from economy.audit import audit
from tables.refusals import Refused
from tests.accounts.moderation.staff import sanction, signed_in
from tests.accounts.parts import sight
from tests.accounts.people import member
from tests.support.clubs import make_club
from tests.tournaments.hall import CHIPS, Event, confirmed, letters_to, organiser
from tests.tournaments.views.test_pages import FORM
from tournaments.desk import evening, oversight, rulings
from tournaments.entry import entering, invitations
from tournaments.models import Repeat, Stage, Tournament
from tournaments.running import scheduling
from tournaments.seasons import keeping


def test_a_clubs_organiser_schedules_from_its_house_rules_but_sets_no_fee_without_the_group(world):
    club = make_club(None, plain := member(), rules={"preset": "51", "rising": False}, turn_seconds=45)
    address, owner = reverse("club_event_new", args=[club.pk]), signed_in(club.owner)
    assert signed_in(plain).post(address, FORM | {"fee": 0}).status_code == 403
    assert owner.get(reverse("tournament_new")).status_code == 403
    offered = owner.get(address).context["form"].options.data
    assert (offered["preset"], offered["rising"], offered["clock"]) == ("51", "off", "45")
    assert "Only the group Organisers" in owner.post(address, FORM).text
    assert "may offend" in owner.post(address, FORM | {"fee": 0, "description": "siktir git"}).text
    owner.post(address, FORM | {"fee": 0, "opens_at": "2026-03-11T10:00"})
    made = Tournament.objects.get(club=club)
    assert "Only the group Organisers" in owner.post(reverse("tournament_edit", args=[made.pk]), FORM).text
    admin = member(is_superuser=True)
    with pytest.raises(Refused, match="in the group Organisers"):
        oversight.add_house_chips(made.pk, admin, "A gift", world.now, chips=100)
    appoint(club.owner, Role.ORGANISER)
    owner.post(address, FORM)
    assert sorted(club.events.values_list("fee", flat=True)) == [0, 50]


def test_whoever_organises_the_club_runs_its_free_events_and_a_series_outlives_its_scheduler(world):
    club = make_club(None, helper := member())
    members.appoint(club, club.owner, helper, "organiser", world.now)
    event = Event(world, club=club, repeat=Repeat.WEEKLY)
    event.rule(rulings.announce, by=helper)
    members.appoint(club, club.owner, helper, "owner", world.now)
    members.leave(club, club.owner, world.now)
    with pytest.raises(PermissionDenied):
        event.rule(rulings.cancel)
    event.rule(rulings.cancel, by=helper)
    assert club.events.filter(ended_at=None).count() == 1


def test_an_event_with_a_fee_is_run_only_by_those_in_the_group(world):
    club = make_club(organiser(), helper := member())
    members.appoint(club, club.owner, helper, "organiser", world.now)
    with pytest.raises(PermissionDenied):
        Event(world, club=club, fee=10).rule(rulings.cancel, by=helper)


def test_a_closed_clubs_event_is_shown_to_nobody_else(world):
    club = make_club()
    season = keeping.begin(club, club.owner, {"name": "Winter", "points": [3]}, world.now)
    event = Event(world, club=club, season=season, name="Secret Cup", repeat=Repeat.WEEKLY).start(4)
    [match], inside, outsider = event.live(), event.players[0], member()
    event.rule(rulings.pause)
    kinds = ("", "_news", "_calendar", "_standings", "_tv")
    pages = [reverse(f"tournament{kind}", args=[event.pk]) for kind in kinds]
    pages += [reverse(name, args=[club.pk]) for name in ("club_events", "club_seasons")]
    pages += [reverse(name, args=[season.pk]) for name in ("season", "season_download")]
    pages += [reverse("watch", args=[match.table_id])]
    assert {signed_in(club.owner).get(page).status_code for page in pages} == {200}
    for browser in (Client(), signed_in(outsider)):
        assert {browser.get(page).status_code for page in pages} == {404}
    for name in ("register", "ask", "desk"):
        send = getattr(signed_in(outsider), "get" if name == "desk" else "post")
        assert send(reverse(f"tournament_{name}", args=[event.pk])).status_code == 404
    for part, text in [("event/%d/1/0/1", "Secret"), ("news/%d", "For the test"), ("tv/%d", "Secret")]:
        seen = [text in sight(part % event.pk, user).draw() for user in (inside, outsider, None)]
        assert seen == [True, False, False]

    event.rule(rulings.resume)
    event.finish()
    lists = ["/", reverse("tournaments"), reverse("table_summary", args=[match.table_id])]
    for page in lists:
        assert ["Secret" in signed_in(user).get(page).text for user in (inside, outsider)] == [True, False]
    history = signed_in(outsider).get(reverse("profile", args=[inside.pk])).text
    assert match.table_id not in history


def test_an_open_clubs_event_can_be_followed_by_anybody_but_entered_only_by_members(world, client):
    event = Event(world, club=make_club(access="open"))
    assert client.get(event.row.get_absolute_url()).status_code == 200
    assert all("Friday Cup" not in client.get(page).text for page in ("/", reverse("tournaments")))
    with pytest.raises(Refused, match="for the club's members"):
        event.do(entering.register, member())


def test_invitations_reach_no_stranger_by_name_or_by_address(world):
    inside, stranger = confirmed("Deniz", "deniz@example.com"), confirmed("Emel", "emel@example.com")
    event = Event(world, club=make_club(None, inside), by_invitation=True)
    lines = invitations.preview(event.row, event.organiser, b"Emel\nemel@example.com\ndeniz@example.com")
    assert [line.fault for line in lines] == ["Not a member of the club.", "", ""]
    event.do(invitations.invite, event.organiser, [stranger.pk, "emel@example.com", "deniz@example.com"])
    event.rule(rulings.cancel)
    about = [sum("Friday Cup" in text for text in letters_to(user)) for user in (inside, stranger)]
    assert about == [2, 0]


def test_an_events_link_enters_a_newcomer_unless_there_is_a_fee_and_ends_with_the_event(world):
    club = make_club(organiser())
    free, paid, newcomer = Event(world, club=club), Event(world, club=club, fee=10), member()
    for event in (free, paid):
        link = signed_in(club.owner).get(reverse("tournament_desk", args=[event.pk])).context["link"]
        links.follow(link, newcomer, world.now)
        links.follow(link, club.owner, world.now)
    assert (bool(free.entry(newcomer)), paid.entry(newcomer), free.entry(club.owner)) == (True, None, None)
    free.rule(rulings.cancel)
    assert list(club.links.exclude(path="")) == [link]


def test_closing_a_club_cancels_its_events_with_refunds_and_ends_its_series(world):
    club = make_club(organiser())
    playing = Event(world, club=club, fee=100, repeat=Repeat.WEEKLY).start(8)
    founding.wind_up(club, club.owner, world.now)
    assert list(club.events.values_list("stage", flat=True)) == [Stage.CANCELLED] * 2
    assert ({wallets.balance(each.pk) for each in playing.players}, audit().problems) == ({CHIPS}, [])
    with pytest.raises(PermissionDenied):
        Event(world, club=club)


def test_removing_an_entrant_from_the_club_takes_them_out_and_holds_the_prizes(world):
    club = make_club(organiser())
    coming, event = (
        Event(world, club=club, starts_at=world.now + timedelta(days=9)),
        Event(world, club=club, fee=100),
    )
    removed = event.start(8).players[0]
    coming.do(entering.register, removed)
    members.remove(club, club.owner, removed, world.now)
    assert (event.entry(removed).status, coming.entry(removed)) == ("left", None)
    event.finish()
    assert event.row.stage == Stage.CONFIRMING


def test_a_club_has_a_limit_on_coming_events_and_a_muted_organiser_announces_nothing(world, monkeypatch):
    monkeypatch.setattr(scheduling, "MOST_COMING_IN_A_CLUB", 1)
    event = Event(world, club=make_club())
    with pytest.raises(Refused, match="coming events at most"):
        Event(world, club=event.club)
    sanction(event.organiser, Kind.CHAT_MUTE)
    with pytest.raises(Refused):
        event.rule(rulings.announce)
    assert not event.row.acts.exists()


def test_an_entrant_who_has_left_the_club_is_not_checked_in_again_nor_written_to(world):
    event = Event(world, club=make_club(access="open")).start(5)
    gone, stayer = event.players[:2]
    members.leave(event.club, gone, world.now)
    with pytest.raises(Refused, match="for the club's members"):
        event.do(entering.check_in, gone)
    with pytest.raises(Refused, match="cannot be checked in"):
        evening.check_in(event.pk, event.organiser, world.now, user_id=gone.pk)
    event.rule(rulings.announce)
    event.rule(rulings.penalise, entry=event.entry(gone).pk, points=1)
    assert [sum("For the test" in text for text in letters_to(user)) for user in (gone, stayer)] == [0, 1]
    event.rule(rulings.cancel)
    assert "cancelled" in letters_to(gone)[-1]


def test_the_link_of_an_event_by_invitation_invites_and_enters_whoever_follows_it(world):
    event, newcomer = Event(world, club=make_club(None, plain := member()), by_invitation=True), member()
    link = signed_in(event.organiser).get(reverse("tournament_desk", args=[event.pk])).context["link"]
    for _ in range(2):
        links.follow(link, newcomer, world.now)
    assert event.entry(newcomer)
    for page in (event.row.get_absolute_url(), event.club.get_absolute_url()):
        assert link.token not in signed_in(plain).get(page).text
    with pytest.raises(Refused, match="by invitation"):
        event.do(entering.register, plain)


def test_a_muted_organiser_still_rules_once_for_two_presses_but_nobody_reads_their_words(world):
    event = Event(world, club=make_club()).start(4)
    player = event.players[0]
    sanction(event.organiser, Kind.CHAT_MUTE)
    event.rule(rulings.penalise, entry=event.entry(player).pk, points=1)
    with pytest.raises(Refused, match="just done that"):
        event.rule(rulings.penalise, entry=event.entry(player).pk, points=1)
    assert letters_to(player)[-1].endswith("a ruling on you.")
    event.rule(rulings.pause)
    assert list(event.row.acts.values_list("reason", flat=True)) == ["", ""]
    assert (
        "are left out" in signed_in(event.organiser).get(reverse("tournament_desk", args=[event.row.pk])).text
    )


def test_across_a_block_an_entrant_learns_of_a_ruling_but_gets_none_of_the_organisers_words(world):
    event = Event(world).start(4)
    blocker, other = event.players[:2]
    friends.block(blocker, event.organiser, world.now)
    event.rule(rulings.announce)
    for user in (blocker, other):
        event.rule(rulings.penalise, entry=event.entry(user).pk, points=1)
    assert [sum("For the test" in text for text in letters_to(user)) for user in (blocker, other)] == [0, 2]
    assert letters_to(blocker)[-1].endswith("a ruling on you.")
