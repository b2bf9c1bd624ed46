"""The Messages page, and the summons for pages that have no header."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from accounts import notices
from accounts.gate import MemberRequest, member_required
from accounts.models import Notice, User

PAGE_SIZE = 30


@require_GET
@never_cache
@member_required
def messages_page(request: MemberRequest) -> HttpResponse:
    """Opening a page of messages is reading them."""
    own = Notice.objects.filter(user=request.user).order_by("-sent_at", "-pk")
    page = Paginator(own, PAGE_SIZE).get_page(request.GET.get("page"))
    rows = [(notice, notices.text_of(notice)) for notice in page]
    own.filter(pk__in=[notice.pk for notice in page if not notice.is_read]).update(is_read=True)
    return render(request, "accounts/messages.html", {"page": page, "rows": rows})


@require_GET
@never_cache
def summons(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):
        return HttpResponse(status=403)
    url = notices.answer_summons(request.user.pk, timezone.now())
    return JsonResponse({"url": url}) if url else HttpResponse(status=204)
