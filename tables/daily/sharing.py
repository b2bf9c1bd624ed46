"""A result to pass on. It names no tile."""

from dataclasses import dataclass
from datetime import date

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables.daily import reviewing, scores
from tables.models.daily import DailyTry


@dataclass(frozen=True, slots=True)
class Card:
    name: str
    game: str
    day: date
    score: str
    verdict: str
    # For each turn, whether the review found nothing to improve.
    marks: list[bool]
    streak: int

    @property
    def heading(self) -> str:
        return " · ".join([_("Deal of the day"), self.game, date_format(self.day, "j F Y")])

    @property
    def title(self) -> str:
        return _("%(name)s: %(score)s in %(game)s") % {
            "name": self.name,
            "score": self.score,
            "game": self.game,
        }

    @property
    def description(self) -> str:
        return f"{self.heading} · {self.verdict}. " + _("The same tiles for everybody. Can you do better?")

    @property
    def streak_text(self) -> str:
        return ngettext("%(days)s day running", "%(days)s days running", self.streak) % {"days": self.streak}

    @property
    def text(self) -> str:
        marks = "".join("🟩" if is_clean else "🟨" for is_clean in self.marks)
        return "\n".join([self.heading, f"{self.score} · {self.verdict}", marks, f"🔥 {self.streak_text}"])


def card_of(attempt: DailyTry) -> Card:
    """Of a try that has ended."""
    deal, score = attempt.deal, attempt.score or 0
    return Card(
        name=attempt.user.shown_name,
        game=deal.title,
        day=deal.day,
        score=scores.in_words(score),
        verdict=scores.against_par(score, deal.par),
        marks=reviewing.clean_turns(reviewing.review_of(attempt)),
        streak=attempt.streak,
    )
