from django.urls import path

from accounts.views.clubs import links, pages, people

urlpatterns = [
    path("clubs/", pages.directory, name="clubs"),
    path("clubs/organisers/", pages.ask_to_organise, name="ask_to_organise"),
    path("clubs/<int:club_id>/", pages.club_page, name="club"),
    path("clubs/<int:club_id>/announce/", pages.announce, name="club_announce"),
    path(
        "clubs/<int:club_id>/announce/<int:announcement_id>/delete/", pages.take_down, name="club_take_down"
    ),
    path("clubs/<int:club_id>/close/", pages.wind_up, name="club_wind_up"),
    path("clubs/<int:club_id>/report/", pages.report, name="club_report"),
    path("clubs/<int:club_id>/join/", people.join, name="club_join"),
    path("clubs/<int:club_id>/leave/", people.leave, name="club_leave"),
    path("clubs/<int:club_id>/invite/", people.invite, name="club_invite"),
    path("clubs/<int:club_id>/members/", people.members_page, name="club_members"),
    path("clubs/<int:club_id>/members/<int:person_id>/", people.decide, name="club_decide"),
    path("clubs/<int:club_id>/link/", links.share, name="club_share"),
    path("join/<slug:token>/", links.welcome, name="club_link"),
    path("join/<slug:token>/poster/", links.poster, name="club_poster"),
    path("join/<slug:token>/revoke/", links.revoke, name="club_revoke"),
]
