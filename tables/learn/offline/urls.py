from django.urls import path

from tables.learn.offline import engine, pages, tools, views

urlpatterns = [
    path("offline/", views.home, name="offline"),
    path("offline/table/", views.table, name="offline_table"),
    path("offline/fallback/", views.kept, {"draw": pages.fallback}, name="offline_fallback"),
    path("offline/score-sheet/", views.kept, {"draw": pages.sheet}, name="offline_sheet"),
    path("offline/rack-checker/", views.kept, {"draw": pages.rack}, name="offline_rack"),
    path("offline/engine.zip", views.archive, {"bundle": engine}, name="offline_engine"),
    path("offline/tools.zip", views.archive, {"bundle": tools}, name="offline_tools"),
    path("service-worker.js", views.service_worker, name="service_worker"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
]
