from django.contrib import admin
from django.urls import include, path

from config.ops.contact.views import contact
from config.ops.health import healthz
from config.ops.metrics.page import metrics
from config.search.views import robots, sitemap
from config.server.busy import server_error
from config.server.catalogue import catalogue

handler500 = server_error

urlpatterns = [
    path("", include("tables.urls")),
    path("", include("accounts.urls")),
    path("", include("economy.urls")),
    path("leagues/", include("leagues.urls")),
    path("tournaments/", include("tournaments.urls")),
    path("contact/", contact, name="contact"),
    path("admin/", admin.site.urls),
    path("robots.txt", robots, name="robots"),
    path("sitemap.xml", sitemap, name="sitemap"),
    path("healthz", healthz, name="healthz"),
    path("metrics", metrics, name="metrics"),
    path("catalogue.js", catalogue, name="javascript-catalog"),
]
