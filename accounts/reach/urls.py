from django.urls import path

from accounts.reach import views

urlpatterns = [
    path("notifications/", views.choices_page, name="notifications"),
    path("notifications/answer/", views.answer, name="notifications_answer"),
    path("notifications/off/", views.turn_off, name="push_off"),
    path("notifications/key.json", views.key, name="push_key"),
    path("unsubscribe/<str:ticket>/", views.unsubscribe, name="unsubscribe"),
]
