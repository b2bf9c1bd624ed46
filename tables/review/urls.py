from django.urls import path

from tables.review import views

urlpatterns = [
    path("tables/<slug:table_id>/replay/", views.replay, name="replay"),
    path("tables/<slug:table_id>/replay/hand.json", views.hand, name="replay_hand"),
    path("tables/<slug:table_id>/replay/share/", views.share, name="replay_share"),
    path("tables/<slug:table_id>/review/", views.replay, {"starts_review": True}, name="review"),
    path("tables/<slug:table_id>/review/findings.json", views.findings, name="review_findings"),
    path("verify/replay/", views.replay_upload, name="replay_upload"),
    path("verify/replay/hand.json", views.upload_hand, name="replay_upload_hand"),
]
