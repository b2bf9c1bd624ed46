from django.urls import path

from leagues import views

urlpatterns = [
    path("", views.leagues, name="leagues"),
    path("groups/<int:pk>/", views.group, name="league_group"),
    path("leave/", views.opt_out, name="leave_leagues"),
    path("join/", views.opt_in, name="join_leagues"),
]
