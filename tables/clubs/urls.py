from django.urls import path

from tables.clubs import views

urlpatterns = [
    path("clubs/new/", views.found, name="club_new"),
    path("clubs/<int:club_id>/edit/", views.edit, name="club_edit"),
    path("clubs/<int:club_id>/sit/", views.sit, name="club_sit"),
]
