"""The admin site. Whatever is registered with it, a library's pages included, writes to the staff log."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import admin
from django.db.models import Max, Model, QuerySet
from django.forms import BaseForm
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path
from django.utils import timezone, translation
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from accounts.admin_lists.base import staff_of
from accounts.admin_lists.queries import CheckedQueries
from accounts.models import Appeal, OrganiserRequest, Report, StaffAct, User
from accounts.moderation import staff_log
from accounts.plumbing.providers import ask_each

# Of a person's rows only these values are logged. The rest may be secret, or have to be erased one day.
_IMPERSONAL = {"is_active", "is_staff", "is_superuser", "groups", "user_permissions", "vip_until"}

Action = Callable[[Any, HttpRequest, QuerySet[Any]], HttpResponseBase | None]


class Logged(admin.ModelAdmin):  # type: ignore[type-arg]
    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> list[dict[str, Any]]:
        request.staff_log_detail = _changes(form)  # type: ignore[attr-defined]
        return super().construct_change_message(request, form, formsets, add)

    def log_addition(self, request: HttpRequest, obj: Model, message: Any) -> Any:
        _record(request, gettext_noop("Added"), obj, message)
        return super().log_addition(request, obj, message)

    def log_change(self, request: HttpRequest, obj: Model, message: Any) -> Any:
        _record(request, gettext_noop("Changed"), obj, message)
        return super().log_change(request, obj, message)

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        for each in queryset:
            _record(request, gettext_noop("Deleted"), each, "")
        return super().log_deletions(request, queryset)

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        actions: dict[str, Any] = super().get_actions(request)
        return {name: (_logging(run, text), name, text) for run, name, text in actions.values()}


def _record(request: HttpRequest, act: str, target: Model, message: object) -> None:
    detail = message if isinstance(message, str) else getattr(request, "staff_log_detail", "")
    staff_log.record(staff_of(request), act, target, detail, timezone.now())


def _changes(form: BaseForm) -> str:
    instance = getattr(form, "instance", None)
    is_personal = instance is None or isinstance(instance, User) or hasattr(instance, "user_id")
    return "; ".join(
        name
        if is_personal and name not in _IMPERSONAL
        else f"{name}: {_shown(form.initial.get(name))} → {_shown(form.cleaned_data.get(name))}"
        for name in form.changed_data
    )


def _shown(value: object) -> str:
    if isinstance(value, list | QuerySet):
        return f"[{', '.join(map(str, value))}]"
    return "—" if value is None else str(value)


def _logging(run: Action, description: str) -> Action:
    """An action that writes nothing to the log by itself gets a line for each row that it was run on."""

    @wraps(run)
    def logged(model_admin: Any, request: HttpRequest, queryset: QuerySet[Any]) -> HttpResponseBase | None:
        own_acts = StaffAct.objects.filter(staff=staff_of(request))
        last = own_acts.aggregate(last=Max("pk", default=0))["last"]
        targets: Iterable[Model] = list(queryset.all())
        response = run(model_admin, request, queryset)
        is_question = response is not None and response.status_code == 200 and _is_page(response)
        if not is_question and not own_acts.filter(pk__gt=last).exists():
            with translation.override(None):
                act = str(description)
            for target in targets:
                _record(request, act, target, "")
        return response

    return logged


def _is_page(response: HttpResponseBase) -> bool:
    return "Content-Disposition" not in response


class Site(admin.AdminSite):
    site_title = _("Istaka admin")
    site_header = "Istaka"
    index_title = _("The desk")
    index_template = "admin/moderation/index.html"

    def register(self, model_or_iterable: Any, admin_class: Any = None, **options: Any) -> None:
        base = admin_class or admin.ModelAdmin
        logged = type(base.__name__, (Logged, CheckedQueries, base), {"__module__": base.__module__})
        super().register(model_or_iterable, logged, **options)

    def get_urls(self) -> list[URLResolver | URLPattern]:
        views = {name: self.admin_view(import_string(view)) for name, view in settings.ADMIN_VIEWS.items()}
        return [*(path(f"{name}/", view, name=name) for name, view in views.items()), *super().get_urls()]

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        waiting = {}
        for name, model in (("reports", Report), ("appeals", Appeal), ("requests", OrganiserRequest)):
            page = self.get_model_admin(model)
            if page.has_view_permission(request):
                waiting[name] = page.get_queryset(request).filter(status="open").count()
        context = {
            "waiting": waiting,
            "tiles": ask_each("ADMIN_TILES", request, timezone.now()),
            "sections": ask_each("ADMIN_SECTIONS", request, timezone.now()),
        }
        return super().index(request, context | (extra_context or {}))
