from django.urls import include, path

from tables.views import lobby, rooms, rule_sets, set_up, sitting, table, verify

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("play/", sitting.play, name="play"),
    path("play/join/<int:person_id>/", sitting.join_friend, name="join_friend"),
    path("play/with/<int:person_id>/", sitting.play_with, name="play_with"),
    path("play/computer/", set_up.computer, name="computer"),
    path("tables/<slug:table_id>/", table.table, name="table"),
    path("tables/<slug:table_id>/sit/", sitting.sit, name="sit"),
    path("tables/<slug:table_id>/watch/", table.watch, name="watch"),
    path("tables/<slug:table_id>/summary/", table.summary, name="table_summary"),
    path("tables/<slug:table_id>/record.json", table.record, name="record"),
    path("tables/<slug:table_id>/fair/", table.fair, name="fair"),
    path("tables/<slug:table_id>/invite/", rooms.invite_friends, name="room_invite"),
    path("watch/<slug:company>/", table.watch_company, name="watch_company"),
    path("rooms/", rooms.find, name="room_find"),
    path("rooms/new/", set_up.room, name="room_create"),
    path("rooms/<str:code>/", rooms.room, name="room"),
    path("rule-sets/", rule_sets.own, name="rule_sets"),
    path("rule-sets/link/", rule_sets.linked, name="rule_set_link"),
    path("rule-sets/save/", rule_sets.save, name="rule_set_save"),
    path("rule-sets/<int:pk>/delete/", rule_sets.delete, name="rule_set_delete"),
    path("verify/", verify.verify_record, name="verify"),
    path("", include("tables.careers.urls")),
    path("", include("tables.clubs.urls")),
    path("", include("tables.learn.guides.urls")),
    path("", include("tables.review.urls")),
    path("", include("tables.learn.offline.urls")),
    path("", include("tables.learn.lessons.urls")),
    path("", include("tables.learn.tools.urls")),
]
