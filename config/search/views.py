from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from config.search import pages


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    """Private pages are not barred here: a crawler must fetch one to read its `noindex` or its preview."""
    text = f"User-agent: *\nDisallow: /admin/\n\nSitemap: {pages.origin(request)}/sitemap.xml\n"
    return HttpResponse(text, "text/plain; charset=utf-8")


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    context = {"origin": pages.origin(request), "pages": pages.listed().values()}
    return render(request, "search/sitemap.xml", context, "application/xml; charset=utf-8")
