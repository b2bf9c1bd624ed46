"""Checking an uploaded record. It needs no account, and stores nothing."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from rules_engine import MAX_RECORD_BYTES, Rules, Unreadable, read_record, verify
from tables.review import uploads


@require_http_methods(["GET", "POST"])
def verify_record(request: HttpRequest) -> HttpResponse:
    context = _check(request) if request.method == "POST" else {}
    return render(request, "tables/verify.html", context | {"most_bytes": MAX_RECORD_BYTES})


def _check(request: HttpRequest) -> dict[str, Any]:
    upload = request.FILES.get("record")
    if upload is None:
        return {"unreadable": _("Choose a record file first.")}
    try:
        record = read_record(upload.read(MAX_RECORD_BYTES + 1))
    except Unreadable as error:
        return {"file_name": upload.name, "unreadable": error.render(_)}
    verdict = verify(record)
    context = {"file_name": upload.name, "verdict": verdict}
    if verdict.error is not None:
        return context | {"error": verdict.error.render(_)}
    return context | {
        "title": _(Rules.from_dict(record["rules"]).game.title),
        "hands": len(record["hands"]),
        "winners": record.get("winners") or [],
        "commitment": record["deal"]["commitment"] if verdict.deal_proven else None,
        "sealed": uploads.seal(record) if record["hands"] else None,
    }
