"""The organiser's forms."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from functools import cache
from typing import Any, cast
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts.models import Club
from tables.choosing.choice import Choice
from tables.choosing.forms import FIRST_GAME, TimedForm
from tables.refusals import Refused
from tables.talk.names import check_decent
from tournaments.event.changes import LAPSE
from tournaments.event.rights import check_wording
from tournaments.lists import spreadsheets
from tournaments.models import Format, Repeat, Season, Tournament
from tournaments.models.play import LONGEST_REASON
from tournaments.models.tournament import LEAST_WITH_A_FEE
from tournaments.running import scheduling

MOST_ENTRANTS = 1000
MOST_FEE = 100_000
MOST_PAID_PLACES = 32
FURTHEST = timedelta(days=366)
USUAL_HANDS = 4


@cache
def _zones() -> list[tuple[str, str]]:
    return [
        (name, name.replace("_", " ")) for name in sorted(available_timezones() - {"localtime", "Factory"})
    ]


class LocalTimeField(forms.DateTimeField):
    widget = forms.DateTimeInput(format="%Y-%m-%dT%H:%M", attrs={"type": "datetime-local"})


class SharesField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        parts = re.findall(r"[^\s,;/%]+", super().clean(self.prepare_value(value)))
        if not all(re.fullmatch(r"[0-9]{1,3}", part) and int(part) for part in parts):
            raise forms.ValidationError(_("Write whole percentages, such as 50, 30, 20."))
        shares = [int(part) for part in parts]
        if sum(shares) != 100:
            raise forms.ValidationError(_("The shares add up to %(sum)d, not to 100.") % {"sum": sum(shares)})
        if shares != sorted(shares, reverse=True):
            raise forms.ValidationError(_("No place may get more than the one above it."))
        if len(shares) > MOST_PAID_PLACES:
            raise forms.ValidationError(_("At most %(most)d places are paid.") % {"most": MOST_PAID_PLACES})
        return shares


class EventRulesForm(TimedForm):
    usual = {"hands": USUAL_HANDS}

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self["hands"].label = _("Hands in a round")


class EventForm(forms.Form):
    """An event's terms. Those that can no longer change are shown, but disabled."""

    name = forms.CharField(label=_("Name"), max_length=80)
    description = forms.CharField(
        label=_("Description"), max_length=2000, required=False, widget=forms.Textarea(attrs={"rows": 3})
    )
    has_real_tiles = forms.BooleanField(
        label=_("With real tiles"),
        required=False,
        help_text=_(
            "You type the names and the results, and the site seats the rounds. Nobody needs an account."
        ),
    )
    season = forms.ModelChoiceField(
        Season.objects.none(),
        label=_("Season"),
        required=False,
        empty_label=_("It counts for no season"),
        help_text=_("The later events of a series count for it too."),
    )
    format = forms.ChoiceField(label=_("Format"), choices=Format.choices, widget=forms.RadioSelect)
    swiss_rounds = forms.IntegerField(
        label=_("Swiss rounds"),
        min_value=1,
        max_value=15,
        help_text=_("A knockout takes as many as it needs."),
    )
    cap_minutes = forms.IntegerField(
        label=_("Time cap, in minutes"),
        min_value=5,
        max_value=180,
        help_text=_("The hand in play is then the last."),
    )
    break_seconds = forms.IntegerField(
        label=_("Break after each round, in seconds"), min_value=10, max_value=1800
    )
    zone = forms.ChoiceField(
        label=_("Time zone"), choices=_zones, help_text=_("Readers see times in their own.")
    )
    starts_at = LocalTimeField(label=_("Starts"))
    opens_at = LocalTimeField(
        label=_("Registration opens"), required=False, help_text=_("Empty means at once.")
    )
    check_in_minutes = forms.IntegerField(label=_("Check-in, in minutes"), min_value=2, max_value=45)
    repeat = forms.TypedChoiceField(label=_("Repeats"), choices=Repeat.choices, coerce=int)
    size = forms.IntegerField(
        label=_("Most entrants"), min_value=2, max_value=MOST_ENTRANTS, help_text=_("A pair counts as one.")
    )
    min_level = forms.IntegerField(label=_("Minimum level"), min_value=1, max_value=100)
    fee = forms.IntegerField(
        label=_("Entry fee, in chips"),
        min_value=0,
        max_value=MOST_FEE,
        help_text=_("A fee needs eight entrants."),
    )
    shares = SharesField(
        label=_("Prize shares"), max_length=200, help_text=_("Percentages, from first place down.")
    )
    by_invitation = forms.BooleanField(
        label=_("By invitation only"),
        required=False,
        help_text=_("It has no fee. Anybody with its link can follow it."),
    )
    moves = forms.ChoiceField(
        label=_("A new start is for"),
        choices=[("one", _("This event only")), ("series", _("This and all later ones"))],
        widget=forms.RadioSelect,
        required=False,
    )

    def __init__(
        self, data: Any, now: datetime, tournament: Tournament | None = None, club: Club | None = None
    ) -> None:
        self.club = tournament.club if tournament else club
        seasons = (
            self.club.seasons.filter(ended_at=None).order_by("-pk") if self.club else Season.objects.none()
        )
        shown = tournament or Tournament(
            rules={"hands": USUAL_HANDS} | (club.rules if club else {"preset": FIRST_GAME}),
            turn_seconds=club.turn_seconds if club else None,
            season=seasons.first(),
            shares=[50, 30, 20],
            zone=settings.TIME_ZONE,
        )
        initial = {name: getattr(shown, name, None) for name in (*scheduling.TERMS, *scheduling.TIMES)}
        super().__init__(data, initial=initial)
        self.now, self.tournament = now, tournament
        cast("forms.ModelChoiceField[Season]", self.fields["season"]).queryset = seasons
        if self.club:
            self.fields["name"].validators.append(check_decent)
            self.fields["by_invitation"].help_text = _(
                "It has no fee. Only the club's members can be invited."
            )
        self.open_terms = (
            scheduling.changeable(tournament) if tournament else (*scheduling.TERMS, *scheduling.TIMES)
        )
        for name, field in self.fields.items():
            field.disabled = name not in self.open_terms
        self.fields["moves"].disabled = False
        if not (tournament and tournament.repeat and "starts_at" in self.open_terms):
            del self.fields["moves"]
        is_chosen = data is not None and "rules" in self.open_terms
        self.options = EventRulesForm(
            data if is_chosen else Choice.of(shown).answers | {"hands": shown.hands}
        )

    @property
    def typed_zone(self) -> str:
        """The zone in which the form's times are read and shown. Activate it around both."""
        zone = self["zone"].value()
        return str(zone if zone in dict(_zones()) else self.initial["zone"])

    @property
    def terms(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.open_terms}

    def clean_description(self) -> str:
        description: str = self.cleaned_data["description"]
        try:
            check_wording(description if self.club else "")
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return description

    def clean(self) -> dict[str, Any]:
        terms = self.cleaned_data
        if "rules" in self.open_terms:
            if self.options.is_valid():
                terms |= self.options.choice.columns
            else:
                self.add_error(None, _("One of the game's options is not allowed."))
        if terms.get("by_invitation") and terms.get("fee"):
            message = _("An event by invitation is free. To give up the fee of %(fee)d chips, set it to 0.")
            self.add_error("fee", message % {"fee": terms["fee"]})
        if terms.get("has_real_tiles") and terms.get("fee"):
            self.add_error("fee", _("An event with real tiles is never for chips. Set the fee to 0."))
        if terms.get("has_real_tiles") and terms.get("format") == Format.KNOCKOUT:
            self.add_error("format", _("With real tiles, choose Swiss rounds, with or without a final."))
        if self.tournament and self.data.get("stage", self.tournament.stage) != self.tournament.stage:
            self.add_error(
                None, _("Some terms were fixed while you were editing. Check them, and save again.")
            )
        if "moves" in self.fields and terms.get("repeat") and not terms.get("moves") and self._is_moved:
            self.add_error("moves", _("Is the new start for this event only, or for the later ones too?"))
        least = LEAST_WITH_A_FEE if terms.get("fee") else 2 if self.options.game.teams else 4
        if terms.get("size", least) < least:
            self.add_error("size", _("This event needs room for %(least)d entrants.") % {"least": least})
        if {"starts_at", "opens_at", "check_in_minutes"} <= terms.keys() and "starts_at" in self.open_terms:
            self._check_times(terms)
        return terms

    @property
    def _is_moved(self) -> bool:
        start = self.cleaned_data.get("starts_at")
        return bool(self.tournament and start and start != self.tournament.starts_at)

    def _check_times(self, terms: dict[str, Any]) -> None:
        if terms.get("has_real_tiles") and self.now - LAPSE < terms["starts_at"] < self.now + FURTHEST:
            # There is no check-in to leave time for, and the players may be sitting already.
            terms["opens_at"] = self.now
            return
        if not self.now < terms["starts_at"] < self.now + FURTHEST:
            self.add_error("starts_at", _("Choose a time in the coming year."))
            return
        check_in_at = terms["starts_at"].astimezone(UTC) - timedelta(minutes=terms["check_in_minutes"])
        if self._is_moved and check_in_at < self.now:
            self.add_error("starts_at", _("That would leave too little time for check-in."))
        elif terms["opens_at"] is None or terms["opens_at"] <= self.now:
            terms["opens_at"] = self.now
        elif terms["opens_at"] > check_in_at:
            self.add_error("opens_at", _("Registration must open before check-in does."))


def _id_field() -> forms.IntegerField:
    return forms.IntegerField(
        min_value=1, max_value=2**62, error_messages={"required": _("Choose from the list.")}
    )


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"),
        max_length=LONGEST_REASON,
        help_text=_("It goes in the event's log, which everybody can read."),
        error_messages={"required": _("Give a reason. The players will read it.")},
    )


class EntrantForm(ReasonForm):
    entry = _id_field()


class PenaltyForm(EntrantForm):
    points = forms.DecimalField(min_value=Decimal(0), max_digits=3, decimal_places=1)


class ReversalForm(ReasonForm):
    penalty = _id_field()


class ReplayForm(ReasonForm):
    match = _id_field()


class StartForm(forms.Form):
    after = forms.IntegerField(min_value=0)
    reason = forms.CharField(max_length=LONGEST_REASON, required=False)


class DelayForm(forms.Form):
    after = forms.IntegerField(min_value=0)
    delays = forms.IntegerField(min_value=0)


class NameForm(forms.Form):
    name = forms.CharField(max_length=80, error_messages={"required": _("Type a member's name.")})


class RosterForm(forms.Form):
    file = forms.FileField(
        label=_("Spreadsheet"),
        required=False,
        help_text=_(
            "An .xlsx or CSV file with a column of members' names or email addresses. Up to 10,000 rows."
        ),
        widget=forms.FileInput(
            attrs={
                "data-most-bytes": spreadsheets.MOST_BYTES,
                "data-too-large": _("The file is larger than 5 MB."),
            }
        ),
    )
    names = forms.CharField(
        label=_("Or type names and addresses"), required=False, widget=forms.Textarea({"rows": 4})
    )

    def clean(self) -> dict[str, Any]:
        if not self.errors and bool(self.cleaned_data["file"]) == bool(self.cleaned_data["names"]):
            raise forms.ValidationError(_("Either choose a file or type names."))
        return self.cleaned_data

    @property
    def content(self) -> bytes:
        if upload := self.cleaned_data["file"]:
            return bytes(upload.read(spreadsheets.MOST_BYTES + 1))
        return str(self.cleaned_data["names"]).encode("utf-8-sig")
