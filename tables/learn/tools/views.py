"""Each tool's page. Its script asks again with `X-Fragment`, and gets just the part that changes."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe
from django.views.decorators.vary import vary_on_headers

from accounts.plumbing.rates import Rate, client_address
from tables.learn.tools.rack_form import RackForm
from tables.learn.tools.scorekeeping import Desk

CHECKS = Rate("rack-checks", 120, 60)


# A post changes nothing on the site, and a page left open all evening must outlive its cookie.
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def score_sheet(request: HttpRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else request.GET
    page = "sheet_form" if "X-Fragment" in request.headers else "sheet"
    context = {"desk": Desk({key: str(data[key]) for key in data})}
    return render(request, f"tables/tools/{page}.html", context)


@require_safe
@vary_on_headers("X-Fragment")
def rack_checker(request: HttpRequest) -> HttpResponse:
    is_too_often = not CHECKS.allows(client_address(request))
    form = RackForm({key: str(request.GET[key]) for key in request.GET}, is_too_often=is_too_often)
    page = "rack_answer" if "X-Fragment" in request.headers else "rack"
    return render(request, f"tables/tools/{page}.html", {"form": form})
