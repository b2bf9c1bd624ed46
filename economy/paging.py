"""Paging by id, which stays fast at any depth and skips nothing when new rows arrive."""

import re

from django.http import Http404, HttpRequest


def page_start(request: HttpRequest) -> int | None:
    """The `before` of a link made by templates/economy/pager.html."""
    before = request.GET.get("before", "")
    if not re.fullmatch(r"[0-9]{0,18}", before):
        raise Http404("`before` must be a whole number.")
    return int(before) if before else None
