"""The short guide to the games."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from economy import terms
from tables.timing import timing


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    context = {"timing": timing(), "terms": terms.current(), "bots_labelled": settings.LABEL_BOTS}
    return render(request, "tables/rules.html", context)
