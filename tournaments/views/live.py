"""An event as an open page shows it.

It is drawn once for all its readers, with a comment in each place that differs between them. Users' text is
escaped, so it can hold neither such a comment nor an entry's mark.
"""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.functional import cached_property
from django.utils.http import urlencode
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from accounts.models import User
from accounts.parts import NOTHING, Part, Reader, Sight
from tables.models import Seat
from tournaments.entry import entering, partners
from tournaments.event import naming, rights
from tournaments.models import Act, Entry, Format, Status, Tournament
from tournaments.rules import prizes
from tournaments.views.board import Board, board_of

ROWS_A_PAGE = 50
# A round with more tables than this is too large for the bracket, too.
TABLES_A_PAGE = 16
MOST_KEPT = 32


class Paging(NamedTuple):
    """As in the page's address. Round 0 is whichever is the latest."""

    page: int = 1
    round: int = 0
    tables: int = 1


@dataclass
class Scene:
    """The number of its queries does not grow with its readers."""

    tournament: Tournament
    paging: Paging
    members: list[User]
    now: datetime
    is_named: bool = False
    # For a new page, which its socket then brings up to date.
    may_lag: bool = False

    def sight(self, member: User | None) -> Sight:
        scene = self._named if member and member.pk in self._insiders else self
        version = scene._board.version if self.may_lag else self.tournament.version
        facts = version, str(self.tournament.club), member and member.pk, scene.is_named
        return Sight(facts, partial(scene._draw, member))

    @cached_property
    def _insiders(self) -> set[int]:
        return naming.insiders(self.tournament, self.members)

    @cached_property
    def _on_the_list(self) -> set[int | None]:
        """Members who are linked to a walk-in's name, or are asked to be."""
        links = (
            self.tournament.walk_ins.values_list("member", "asked") if self.tournament.has_real_tiles else ()
        )
        return {user_id for pair in links for user_id in pair}

    @cached_property
    def _named(self) -> "Scene":
        return replace(self, is_named=True)

    def _draw(self, member: User | None) -> str:
        entry = self._board.entry_of.get(member.pk) if member else None
        html = self._shared.replace("<!--own place-->", self._own_place(member, entry))
        if member is not None and member.pk in self._on_the_list:
            html = html.replace("<!--desk-->", self._render("tiles/own_name_link") + "<!--desk-->")
        if (
            member in self._organisers
            and member is not None
            and rights.has_the_right(self.tournament, member)
        ):
            html = html.replace("<!--desk-->", self._render("desk_link"))
        if entry is not None:
            if (place := self._board.places.get(entry.pk)) is not None and place not in self._places_shown:
                own_row = self._render("own_row", row=self._board.rows[place])
                html = html.replace("<!--own row-->", own_row)
            html = html.replace(f'entry-{entry.pk}"', 'own"')
        return mark_safe(html)

    @cached_property
    def _board(self) -> Board:
        return board_of(self.tournament, named=self.is_named, may_lag=self.may_lag)

    @cached_property
    def _places_shown(self) -> range:
        return Paginator(range(len(self._board.rows)), ROWS_A_PAGE).get_page(self.paging.page).object_list  # type: ignore[return-value]

    @cached_property
    def _organisers(self) -> list[User]:
        return list(rights.named_organisers(self.tournament))

    @cached_property
    def _shared(self) -> str:
        tournament = self.tournament
        shares = prizes.apportion(self._board.pool, tournament.shares)
        return self._render(
            "live",
            lists=self._lists(),
            prizes=list(zip(tournament.shares, shares, strict=True)),
            acts=log_of(tournament, named=self.is_named),
            news=news_of(tournament) if self.is_named or not tournament.has_real_tiles else "",
            organisers=self._organisers,
        )

    def _lists(self) -> str:
        """They are most of the page, and are kept with the board, which any change to them replaces."""
        kept, key = self._board.drawings, (self.paging, get_language())
        if (html := kept.get(key)) is None:
            if len(kept) >= MOST_KEPT:
                kept.clear()
            html = kept[key] = _draw_lists(self.tournament, self._board, self.paging)
        return html

    @cached_property
    def _admission(self) -> entering.Admission:
        return entering.Admission(self.tournament, self.members, self.now)

    @cached_property
    def _tables(self) -> dict[int, str]:
        seats = Seat.objects.filter(engaged=True, table__event_url=self.tournament.get_absolute_url())
        return dict(seats.filter(user__in=self.members).values_list("user", "table"))

    @cached_property
    def _asking(self) -> set[int]:
        requests = self.tournament.partner_requests.values_list("sender", "recipient")
        return {user_id for pair in requests for user_id in pair}

    @cached_property
    def _own_places(self) -> dict[Hashable, str]:
        """By all that sets one reader's apart from another's."""
        return {}

    def _own_place(self, member: User | None, entry: Entry | None) -> str:
        tournament = self.tournament
        if not (tournament.is_coming or tournament.is_under_way):
            return ""
        if tournament.has_real_tiles:
            return self._once("real tiles")
        if member is not None and entry is not None:
            me = next(each for each in entry.participants.all() if each.user_id == member.pk)
            own = {
                "may_check_in": entering.may_check_in(tournament, entry),
                "own_table": self._tables.get(member.pk),
                "queue_place": entry.status == Status.WAITING and self._board.waiting.index(entry) + 1,
            }
            facts = (entry.status, entry.is_checked_in, me.is_checked_in, *own.values())
            return self._once(facts, is_member=True, entry=entry, me=me, **own)
        why_not = self._admission.why_not(member) if member else None
        if member is not None and not why_not and tournament.game.teams and member.pk in self._asking:
            requests = partners.requests_of(tournament, member)
            return self._render("own_place", is_member=True, user=member, requests=requests)
        may_join = bool(member and tournament.club and not self._admission.is_in_the_club(member))
        return self._once(
            (why_not, may_join), is_member=member is not None, why_not=why_not, may_join=may_join
        )

    def _once(self, facts: Hashable, **context: Any) -> str:
        if facts not in self._own_places:
            self._own_places[facts] = self._render("own_place", **context)
        return self._own_places[facts]

    def _render(self, template: str, **context: Any) -> str:
        return _render(template, self.tournament, self._board, **context)


def log_of(tournament: Tournament, *, named: bool = False) -> list[Act]:
    acts = tournament.acts.select_related("author", "member", "match", "entry", "reversal").order_by("-pk")
    acts = acts.prefetch_related("entry__participants__user")
    if not tournament.has_real_tiles:
        return list(acts)
    log = list(acts.prefetch_related("entry__walk_ins"))
    for act in log:
        if not named:
            # An organiser's own words may name a walk-in.
            act.reason = ""
        elif act.entry:
            act.entry.is_named = True
    return log


def news_of(tournament: Tournament) -> str:
    """The organisers' last word to everybody, until play is resumed or the event ends."""
    said = tournament.acts.filter(
        kind__in=(Act.Kind.ANNOUNCEMENT, Act.Kind.PAUSE, Act.Kind.RESUMPTION)
    ).last()
    return "" if said is None or said.kind == Act.Kind.RESUMPTION or tournament.ended_at else said.reason


def _draw_lists(tournament: Tournament, board: Board, paging: Paging) -> str:
    """The standings and the tables."""
    rounds = {each.number: each for each in board.rounds}
    shown = rounds.get(paging.round) or rounds.get(tournament.round)
    small = [each for each in board.rounds if len(each.cards) <= TABLES_A_PAGE]
    bracket = small if tournament.format == Format.KNOCKOUT else []
    chosen = {name: value for name, value in paging._asdict().items() if value != getattr(Paging(), name)}
    return _render(
        "lists",
        tournament,
        board,
        rows=Paginator(board.rows, ROWS_A_PAGE).get_page(paging.page),
        bracket=bracket,
        shown_round=None if len(bracket) == len(rounds) else shown,
        cards=Paginator(shown.cards if shown else [], TABLES_A_PAGE).get_page(paging.tables),
        query=QueryDict(urlencode(chosen)),
    )


def _render(template: str, tournament: Tournament, board: Board, **context: Any) -> str:
    context |= {"tournament": tournament, "board": board, "is_knockout": tournament.format == Format.KNOCKOUT}
    html = render_to_string(f"tournaments/{template}.html", context)
    return mark_safe(re.sub(r"\n\s+", "\n", html))


def _look(readers: Sequence[Reader], now: datetime, pk: str, *paging: str) -> list[Sight]:
    if (tournament := Tournament.objects.select_related("club", "season").filter(pk=pk).first()) is None:
        return [NOTHING] * len(readers)
    members = [reader.member for reader in readers]
    scene = Scene(tournament, Paging(*map(int, paging)), list(filter(None, members)), now)
    allowed = rights.which_may_see(tournament, members)
    return [scene.sight(member) if may else NOTHING for member, may in zip(members, allowed, strict=True)]


def _look_for_news(readers: Sequence[Reader], now: datetime, pk: str) -> list[Sight]:
    paused = Tournament.objects.select_related("club").filter(pk=pk, paused_at__isnull=False).first()
    if paused is None or not (news := news_of(paused)):
        return [NOTHING] * len(readers)
    allowed = rights.which_may_see(paused, [reader.member for reader in readers])
    return [Sight(news, partial(str, news)) if may else NOTHING for may in allowed]


EVENT = Part(_look, every_seconds=2, pattern=r"(\d{1,9})/(\d{1,4})/(\d{1,4})/(\d{1,4})")
# What a paused table shows.
NEWS = Part(_look_for_news, every_seconds=1, pattern=r"(\d{1,9})")
