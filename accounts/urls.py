from django.urls import path

from accounts import views

urlpatterns = [path("accounts/guest/", views.guest, name="guest")]
