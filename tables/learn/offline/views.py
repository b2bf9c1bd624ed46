"""The offline page, and all that a browser fetches to install the site and to play without it."""

import json
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

from django.contrib.staticfiles import finders
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from accounts.gate import Barred, check_may_play
from accounts.membership.marks import check_unmarked
from tables.learn.offline import pages, pyodide, release
from tables.lobby.visitors import signed_in

THEME_COLOUR = "#0b2e24"


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    barred, installed = _why_barred(request), pyodide.is_installed()
    wish = "forget" if barred else "keep" if installed else "check"
    context = pages.set_up_context() | {"barred": barred, "installed": installed, "wish": wish}
    return render(request, "tables/offline/home.html", context)


@gzip_page
@never_cache
@require_safe
def kept(request: HttpRequest, draw: Callable[[], str]) -> HttpResponse:
    return _kept_page(request, draw)


@gzip_page
@never_cache
@require_safe
def table(request: HttpRequest) -> HttpResponse:
    if "release" not in request.GET and (_why_barred(request) or not pyodide.is_installed()):
        return redirect("offline")
    return _kept_page(request, pages.table)


@cache_control(no_cache=True)
@require_safe
def archive(request: HttpRequest, bundle: ModuleType) -> HttpResponse:
    """`bundle` is `engine` or `tools`."""
    if request.GET.get("digest", bundle.digest()) != bundle.digest():
        return _outdated()
    return HttpResponse(bundle.archive(), content_type="application/zip")


@gzip_page
@cache_control(no_cache=True)
@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """It is served from the top to rule every address. A browser replaces it whenever its text changes."""
    script = Path(str(finders.find("offline/service-worker.js"))).read_text(encoding="utf-8")
    text = f"const RELEASE = {json.dumps(release.description())};\n{script}"
    return HttpResponse(text, content_type="text/javascript; charset=utf-8")


@cache_control(no_cache=True)
@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"offline/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": use,
        }
        for size in (192, 512)
        for use in ("any", "maskable")
    ]
    app = {
        "id": reverse("lobby"),
        "name": "Istaka",
        "short_name": "Istaka",
        "description": _("Okey, with friends or against the computer. For adults of 18 and over."),
        "lang": get_language(),
        "start_url": reverse("lobby"),
        "scope": reverse("lobby"),
        "display": "standalone",
        "background_color": THEME_COLOUR,
        "theme_color": THEME_COLOUR,
        "categories": ["games"],
        "icons": icons,
        "shortcuts": [{"name": _("Play offline"), "url": reverse("offline")}],
    }
    return JsonResponse(app, content_type="application/manifest+json")


def _why_barred(request: HttpRequest) -> str:
    try:
        if user := signed_in(request):
            check_may_play(user, timezone.now())
        else:
            check_unmarked(request)
    except Barred as refusal:
        return str(refusal)
    return ""


def _kept_page(request: HttpRequest, draw: Callable[[], str]) -> HttpResponse:
    if "release" in request.GET and request.GET["release"] != release.contents().name:
        return _outdated()
    # Each new browser fetches the fallback in every language, and a release's pages never change.
    key = f"kept.{release.contents().name}.{draw.__name__}.{get_language()}"
    return HttpResponse(caches["template_fragments"].get_or_set(key, draw))


def _outdated() -> HttpResponse:
    """A download that an upgrade overtakes must fail, rather than keep parts of two releases."""
    return HttpResponse(
        _("The site has been updated. Reload the page."), "text/plain; charset=utf-8", status=409
    )
