"""The form that begins or changes a season."""

import re
from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.models import Club
from tables.talk.names import check_decent
from tournaments.models import Season, Stage
from tournaments.seasons.keeping import TERMS

USUAL_POINTS = [12, 10, 8, 7, 6, 5, 4, 3]
MOST_PLACES = 100
MOST_POINTS = 1000
OFFERED_FOR = timedelta(days=366)


class PointsField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        parts = re.findall(r"[^\s,;/]+", super().clean(value))
        if not parts or not all(
            re.fullmatch("[0-9]{1,4}", each) and int(each) <= MOST_POINTS for each in parts
        ):
            message = _("Write whole numbers up to %(most)d, such as 10, 8, 6.")
            raise forms.ValidationError(message % {"most": MOST_POINTS})
        points = [int(part) for part in parts]
        if points != sorted(points, reverse=True):
            raise forms.ValidationError(_("No place may get more than the one above it."))
        if len(points) > MOST_PLACES:
            raise forms.ValidationError(_("List %(most)d places at most.") % {"most": MOST_PLACES})
        return points


class IdsField(forms.TypedMultipleChoiceField):
    """Any id passes: the service takes only the club's own events, and the list may have changed since."""

    def valid_value(self, value: str) -> bool:
        return bool(re.fullmatch("[0-9]{1,9}", value))


class SeasonForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=60, validators=[check_decent])
    points = PointsField(
        label=_("Points by place"), max_length=600, help_text=_("From first place down, such as 10, 8, 6.")
    )
    later_points = forms.IntegerField(
        label=_("Points for every later place"),
        min_value=0,
        max_value=MOST_POINTS,
        help_text=_("Something for coming."),
    )
    best = forms.IntegerField(
        label=_("Best results that count"),
        min_value=1,
        max_value=1000,
        required=False,
        help_text=_("So that a missed week need not cost the season. Empty means all."),
    )
    events = IdsField(coerce=int, required=False)
    # Those that the page showed as in the season. One that a series has added since was not unticked.
    held = IdsField(coerce=int, required=False, widget=forms.MultipleHiddenInput)

    def __init__(self, data: Any, club: Club, season: Season | None, now: datetime) -> None:
        free = Q(season=None, starts_at__gt=now - OFFERED_FOR)
        offered = club.events.filter(free | Q(season=season) if season else free).exclude(
            stage=Stage.CANCELLED
        )
        self.offered = list(offered.order_by("-starts_at", "-pk"))
        shown = season or club.seasons.last() or Season(points=USUAL_POINTS)
        held = [each.pk for each in self.offered if each.season_id]
        initial = {name: getattr(shown, name) for name in TERMS} | {"events": held, "held": held}
        if season is None:
            initial |= {"name": "", "events": [each.pk for each in self.offered if each.ended_at is None]}
        super().__init__(data, initial=initial)

    @property
    def ticked(self) -> set[int]:
        return {int(each) for each in self["events"].value() or () if re.fullmatch("[0-9]{1,9}", str(each))}

    @property
    def terms(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in TERMS}

    def clean(self) -> dict[str, Any]:
        terms = self.cleaned_data
        if "points" in terms and terms.get("later_points", 0) > terms["points"][-1]:
            self.add_error("later_points", _("No place may get more than the one above it."))
        return terms
