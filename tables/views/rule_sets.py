"""A member's saved rule sets, and the page behind a link that carries one."""

from urllib.parse import urlencode

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.gate import MemberRequest, member_required
from accounts.plumbing.links import for_others
from tables.choosing import saved
from tables.choosing.choice import Choice
from tables.choosing.forms import TimedForm
from tables.models import RuleSet
from tables.models.rule_sets import LONGEST_NAME
from tables.refusals import Refused

# The pages whose form has a Save button.
_SAVING_PAGES = ("room_create", "computer")


class NamedForm(TimedForm):
    set_name = forms.CharField(
        max_length=LONGEST_NAME, error_messages={"required": gettext_lazy("Give the rules a name.")}
    )


@never_cache
@require_safe
@member_required
def own(request: MemberRequest) -> HttpResponse:
    sets = [(each, Choice.of(each)) for each in saved.sets_of(request.user)]
    rows = [(each, choice, for_others(request, _link(choice, each.name))) for each, choice in sets]
    return render(request, "tables/choosing/own.html", {"rows": rows, "most": saved.MOST_SETS})


@require_safe
def linked(request: HttpRequest) -> HttpResponse:
    """The link holds the rules themselves, so it names no member and outlives the set."""
    form = TimedForm(request.GET)
    choice = form.choice if form.is_valid() else None
    name = request.GET.get("set_name", "")[:LONGEST_NAME]
    return render(request, "tables/choosing/linked.html", {"form": form, "choice": choice, "name": name})


@require_POST
@member_required
def save(request: MemberRequest) -> HttpResponse:
    """It leads back to the form, filled in as it was."""
    form = NamedForm(request.POST)
    page = next((page for page in _SAVING_PAGES if page == request.POST.get("page")), None)
    answers = {
        name: value for name, value in form.given.items() if name not in ("csrfmiddlewaretoken", "page")
    }
    try:
        if not form.is_valid():
            raise Refused(str(next(iter(form.errors.values()))[0]))
        saved.save(request.user, form.cleaned_data["set_name"], form.choice, timezone.now())
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(f"{reverse(page or 'rule_set_link')}?{urlencode(answers)}")
    messages.success(request, _("“%(name)s” has been saved.") % {"name": answers.pop("set_name").strip()})
    return redirect(f"{reverse(page)}?{urlencode(answers)}" if page else "rule_sets")


@require_POST
@member_required
def delete(request: MemberRequest, pk: int) -> HttpResponse:
    if found := RuleSet.objects.filter(owner=request.user, pk=pk).first():
        RuleSet.objects.filter(pk=pk).delete()
        messages.success(request, _("“%(name)s” has been deleted.") % {"name": found.name})
    return redirect("rule_sets")


def _link(choice: Choice, name: str) -> str:
    return f"{reverse('rule_set_link')}?{urlencode(choice.answers | {'set_name': name})}"
