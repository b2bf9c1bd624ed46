from django.urls import include, path

from accounts import views

urlpatterns = [
    path("accounts/guest/", views.guest, name="guest"),
    path("accounts/", include("allauth.urls")),
]
