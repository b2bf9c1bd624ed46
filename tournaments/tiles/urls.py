from django.urls import path

from tournaments.tiles.views import desk, players, totals

urlpatterns = [
    path("<int:pk>/tiles/", desk.desk, name="tiles_desk"),
    path("<int:pk>/tiles/seat/", desk.move_on, {"act": "seat"}, "tiles_seat"),
    path("<int:pk>/tiles/unseat/", desk.move_on, {"act": "unseat"}, "tiles_unseat"),
    path("<int:pk>/tiles/finish/", desk.move_on, {"act": "finish"}, "tiles_finish"),
    path("<int:pk>/tiles/print/", desk.papers, name="tiles_print"),
    path(
        "<int:pk>/tiles/slips/<int:slip_id>/accept/", desk.settle_slip, {"is_accepted": True}, "tiles_accept"
    ),
    path(
        "<int:pk>/tiles/slips/<int:slip_id>/dismiss/",
        desk.settle_slip,
        {"is_accepted": False},
        "tiles_dismiss",
    ),
    path("<int:pk>/tiles/tables/<int:match_id>/", totals.result, name="tiles_result"),
    path("<int:pk>/tiles/players/", players.players, name="tiles_players"),
    path("<int:pk>/tiles/players/add/", players.add, name="tiles_add"),
    path("<int:pk>/tiles/players/<int:walk_in_id>/", players.player, name="tiles_player"),
    path("<int:pk>/tiles/own-name/", players.own_name, name="tiles_link"),
    path("cards/<uuid:card>/", totals.card, name="tiles_card"),
]
