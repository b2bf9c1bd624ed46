"""Who plays: adding names, correcting and erasing one, and withdrawing somebody or bringing them back."""

import re
import secrets
from collections.abc import Sequence
from datetime import datetime

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.clubs.rights import members_of
from accounts.models import Club, User
from accounts.names import name_key, tidy_name
from tables.refusals import Refused
from tables.talk.chat import word_filter
from tournaments.event.changes import entries_of, log
from tournaments.models import Act, Entry, Status, Tournament, WalkIn
from tournaments.models.walk_ins import LONGEST_NAME
from tournaments.tiles.access import (
    among_names,
    at_the_desk,
    change_names,
    check_is_on,
    circle_of,
    walk_in_of,
)
from tournaments.views.forms import MOST_ENTRANTS

# The names of one entrant: a player, or a pair.
Entrant = tuple[str, ...]


def why_unfit(name: str) -> str:
    """Of a tidy name. Empty if it will do."""
    if len(name) > LONGEST_NAME:
        return _("A name has at most %(most)d characters.") % {"most": LONGEST_NAME}
    if not (name.isprintable() and re.search(r"[^\W\d_]", name)) or re.search("[@&]", name):
        return _("This does not look like a name.")
    return ""


def why_not_enter(tournament: Tournament, entrant: Entrant, taken: set[str]) -> str:
    """`taken` has the keys of those who are on the list."""
    if len(entrant) != len(tournament.game.sides[0]):
        is_paired = tournament.game.teams
        return _("A pair needs two names, with & between them.") if is_paired else _("Give one name a line.")
    keys = set(map(name_key, entrant))
    if keys & taken or len(keys) < len(entrant):
        return _("This name is on the list already. For a namesake, add a surname or a nickname.")
    return next(filter(None, map(why_unfit, entrant)), "")


def add(tournament_id: int, organiser: User, entrants: Sequence[Entrant], now: datetime) -> int:
    """All or none, and how many. A latecomer is seated from the next round."""
    tidy = [tuple(map(tidy_name, entrant)) for entrant in entrants]
    with among_names(tournament_id) as known, at_the_desk(tournament_id, organiser, now) as tournament:
        check_is_on(tournament)
        taken = set(tournament.walk_ins.values_list("key", flat=True))
        if all(name_key(name) in taken for entrant in tidy for name in entrant):
            return 0
        _check_has_rounds(tournament)
        tournament.size = max(tournament.size, tournament.entries.count() + len(tidy))
        if tournament.size > MOST_ENTRANTS:
            raise Refused(_("An event has room for %(most)d entrants.") % {"most": MOST_ENTRANTS})
        for entrant in tidy:
            _refuse(" & ".join(entrant), why_not_enter(tournament, entrant, taken))
            taken.update(map(name_key, entrant))
        _check_decent([name for entrant in tidy for name in entrant])
        entries = Entry.objects.bulk_create(
            Entry(tournament=tournament, status=Status.REGISTERED, entered_at=now) for _entrant in tidy
        )
        linked = _links(tournament, known)
        WalkIn.objects.bulk_create(
            WalkIn(tournament=tournament, entry=entry, name=name, key=key, member_id=linked.get(key))
            for entry, entrant in zip(entries, tidy, strict=True)
            for name, key in zip(entrant, map(name_key, entrant), strict=True)
        )
        for entry in entries if tournament.round else ():
            log(tournament, Act.Kind.LATECOMER, now, organiser, entry=entry)
        return len(entries)


def of_last_time(tournament: Tournament) -> list[Entrant]:
    """Who was on the list of the club's event before this one, and is not on this one's."""
    others = circle_of(tournament).exclude(pk=tournament.pk).filter(round__gt=0)
    if (last := others.order_by("seated_at", "pk").last()) is None:
        return []
    taken = set(tournament.walk_ins.values_list("key", flat=True))
    entrants = [tuple(each.name for each in entry.walk_ins.all()) for entry in entries_of(last)]
    if not tournament.game.teams:
        entrants = [(name,) for entrant in entrants for name in entrant]
    return [entrant for entrant in entrants if not why_not_enter(tournament, entrant, taken)]


def rename(tournament_id: int, organiser: User, walk_in_id: int, name: str, now: datetime) -> None:
    """In this event alone. Its result then counts for whoever has that name at the club."""
    with among_names(tournament_id) as known, at_the_desk(tournament_id, organiser, now) as tournament:
        walk_in, name = walk_in_of(tournament, walk_in_id), tidy_name(name)
        _refuse(name, why_unfit(name))
        _check_decent([name])
        if (key := name_key(name)) != walk_in.key:
            if tournament.walk_ins.filter(key=key).exists():
                raise Refused(
                    _("This name is on the list already. For a namesake, add a surname or a nickname.")
                )
            walk_in.member_id, walk_in.asked = _links(tournament, known).get(key), None
        walk_in.name, walk_in.key = name, key
        walk_in.save()


def withdraw(tournament_id: int, organiser: User, walk_in_id: int, now: datetime) -> None:
    """From the next round on, with any partner. One who was never seated is taken off the list."""
    with at_the_desk(tournament_id, organiser, now) as tournament:
        check_is_on(tournament)
        entry = tournament.entries.filter(walk_ins=walk_in_id).first()
        if entry is None or not entry.is_still_in:
            return
        if (
            entry.sides.exists()
            or tournament.acts.filter(entry=entry).exclude(kind=Act.Kind.LATECOMER).exists()
        ):
            tournament.entries.filter(pk=entry.pk).update(status=Status.LEFT)
            log(tournament, Act.Kind.WITHDRAWAL, now, organiser, entry=entry)
        else:
            tournament.acts.filter(entry=entry).delete()
            entry.delete()


def bring_back(tournament_id: int, organiser: User, walk_in_id: int, now: datetime) -> None:
    with at_the_desk(tournament_id, organiser, now) as tournament:
        check_is_on(tournament)
        _check_has_rounds(tournament)
        entry = walk_in_of(tournament, walk_in_id).entry
        if tournament.entries.filter(pk=entry.pk, status=Status.LEFT).update(status=Status.PLAYING):
            log(tournament, Act.Kind.RETURN, now, organiser, entry=entry)


def erase(tournament_id: int, organiser: User, walk_in_id: int, now: datetime) -> None:
    """From every event of the club. The results stay, as others' standings rest on them."""
    with among_names(tournament_id) as known, at_the_desk(tournament_id, organiser, now) as tournament:
        walk_in = walk_in_of(tournament, walk_in_id)
        if walk_in.name:
            forget(known.filter(key=walk_in.key))
            log(tournament, Act.Kind.ERASURE, now, organiser, entry=walk_in.entry)


def forget(rows: QuerySet[WalkIn]) -> None:
    """One person's name goes, with whatever a log says about them. A link to a member stays."""
    words = tuple({word for name in rows.values_list("name", flat=True) for word in _words(name) if word[2:]})
    entries = set(rows.values_list("entry", flat=True))
    written = Act.objects.filter(tournament__in=rows.values("tournament")).exclude(reason="")
    about = [
        act.pk
        for act in written
        if act.entry_id in entries or any(word.startswith(words) for word in _words(act.reason))
    ]
    Act.objects.filter(pk__in=about).update(reason="")
    change_names(rows, name="", key=_erased_key(), asked=None)


def forget_all(club: Club, now: datetime) -> None:
    """A club that is shut has no organiser left to erase a name, so they all go, with the logs' words."""
    events = club.events.filter(has_real_tiles=True)
    if (first := events.first()) is None:
        return
    with among_names(first.pk) as known:
        Act.objects.filter(tournament__in=events).update(reason="")
        change_names(known, name="", asked=None)
        for key in set(known.values_list("key", flat=True)):
            known.filter(key=key).update(key=_erased_key())


def _erased_key() -> str:
    """No name has a key with a space in it."""
    return f"erased {secrets.token_hex(8)}"


def _words(text: str) -> list[str]:
    return [name_key(word) for word in re.findall(r"[^\W\d_]+", text)]


def _links(tournament: Tournament, known: QuerySet[WalkIn]) -> dict[str, int | None]:
    """A member who has agreed to a name keeps it at later events, for as long as they are in the club."""
    linked = known.filter(member__in=members_of(tournament.club)) if tournament.club else known.none()
    return dict(linked.values_list("key", "member").order_by().distinct())


def _check_has_rounds(tournament: Tournament) -> None:
    if tournament.is_decisive(tournament.round):
        raise Refused(_("The final has been seated, so nobody can join."))


def _check_decent(names: Sequence[str]) -> None:
    for name in filter(word_filter().finds_in_name, names):
        _refuse(name, _("This name holds a word that may offend. Choose another."))


def _refuse(text: str, fault: str) -> None:
    if fault:
        raise Refused(f"“{text[: 2 * LONGEST_NAME]}”: {fault}")
