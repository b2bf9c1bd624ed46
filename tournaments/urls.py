from django.urls import include, path

from tournaments.entry import entering, partners
from tournaments.views import desk, entry, events, invitations

urlpatterns = [
    path("", events.events, name="tournaments"),
    path("new/", desk.schedule, name="tournament_new"),
    path("clubs/<int:club_id>/", events.events, name="club_events"),
    path("clubs/<int:club_id>/new/", desk.schedule, name="club_event_new"),
    path("<int:pk>/", events.event, name="tournament"),
    path("<int:pk>/news/", events.news, name="tournament_news"),
    path("<int:pk>/event.ics", events.calendar, name="tournament_calendar"),
    path("<int:pk>/standings.xlsx", events.standings, name="tournament_standings"),
    path("<int:pk>/register/", entry.press, {"service": entering.register}, "tournament_register"),
    path("<int:pk>/check-in/", entry.press, {"service": entering.check_in}, "tournament_check_in"),
    path("<int:pk>/withdraw/", entry.press, {"service": entering.withdraw}, "tournament_withdraw"),
    path("<int:pk>/partners/", entry.ask_partner, name="tournament_ask"),
    path(
        "<int:pk>/partners/<int:request_id>/accept/",
        entry.press,
        {"service": partners.accept},
        "tournament_accept",
    ),
    path(
        "<int:pk>/partners/<int:request_id>/drop/", entry.press, {"service": partners.drop}, "tournament_drop"
    ),
    path("<int:pk>/edit/", desk.schedule, name="tournament_edit"),
    path("<int:pk>/desk/", desk.desk, name="tournament_desk"),
    path("<int:pk>/rule/", desk.rule, name="tournament_rule"),
    path("<int:pk>/organisers/", desk.add_organiser, name="tournament_add_organiser"),
    path(
        "<int:pk>/organisers/<int:user_id>/remove/", desk.remove_organiser, name="tournament_remove_organiser"
    ),
    path("<int:pk>/invitations/", invitations.invited, name="tournament_invitations"),
    path("<int:pk>/invitations/confirm/", invitations.invite, name="tournament_invite"),
    path("<int:pk>/invitations/<int:invitation_id>/revoke/", invitations.revoke, name="tournament_revoke"),
    path("", include("tournaments.tiles.urls")),
]
