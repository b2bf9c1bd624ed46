from django.urls import include, path

from tournaments.desk import evening as acts
from tournaments.desk import tv_links
from tournaments.entry import entering, partners
from tournaments.views import desk, entry, evening, events, forms, invitations, seasons, tv

urlpatterns = [
    path("", events.events, name="tournaments"),
    path("new/", desk.schedule, name="tournament_new"),
    path("clubs/<int:club_id>/", events.events, name="club_events"),
    path("clubs/<int:club_id>/new/", desk.schedule, name="club_event_new"),
    path("clubs/<int:club_id>/seasons/", seasons.seasons, name="club_seasons"),
    path("clubs/<int:club_id>/seasons/new/", seasons.edit, name="season_new"),
    path("seasons/<int:season_id>/", seasons.season, name="season"),
    path("seasons/<int:season_id>/table.xlsx", seasons.download, name="season_download"),
    path("seasons/<int:season_id>/edit/", seasons.edit, name="season_edit"),
    path("seasons/<int:season_id>/end/", seasons.end, name="season_end"),
    path("seasons/<int:season_id>/reopen/", seasons.reopen, name="season_reopen"),
    path("tv/<slug:tv_key>/", tv.by_link, name="tournament_tv_link"),
    path("<int:pk>/tv/", tv.tv, name="tournament_tv"),
    path("<int:pk>/tv/link/", tv.change_link, {"service": tv_links.make}, "tournament_tv_make"),
    path("<int:pk>/tv/revoke/", tv.change_link, {"service": tv_links.revoke}, "tournament_tv_revoke"),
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
    path("<int:pk>/desk/open/", evening.press, {"service": acts.open_check_in}, "tournament_open_check_in"),
    path(
        "<int:pk>/desk/wait/",
        evening.press,
        {"service": acts.add_ten_minutes, "form": forms.DelayForm},
        "tournament_delay",
    ),
    path(
        "<int:pk>/desk/start/",
        evening.press,
        {"service": acts.start_now, "form": forms.StartForm},
        "tournament_start",
    ),
    path("<int:pk>/desk/in/<int:user_id>/", evening.press, {"service": acts.check_in}, "tournament_desk_in"),
    path("<int:pk>/desk/out/<int:user_id>/", evening.check_out, name="tournament_desk_out"),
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
