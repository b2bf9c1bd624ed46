from django.urls import path

from tables.careers import views

urlpatterns = [
    path("players/<int:pk>/", views.profile, name="profile"),
    path("leaderboards/", views.leaderboard, name="leaderboards"),
]
