from django.urls import path

from economy import views

urlpatterns = [
    path("wallet/", views.wallet, name="wallet"),
    path("wallet/bonus/", views.claim_bonus, name="claim_bonus"),
    path("wallet/refill/", views.claim_refill, name="claim_refill"),
    path("shop/", views.shop_window, name="shop"),
    path("shop/vip/", views.buy_vip, name="buy_vip"),
    path("shop/<slug:slug>/buy/", views.buy, name="buy_item"),
    path("shop/<slug:slug>/wear/", views.wear, name="wear_item"),
    path("shop/<slug:slot>/take-off/", views.take_off, name="take_off_item"),
]
