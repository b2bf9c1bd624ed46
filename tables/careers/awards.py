"""Counting a finished public match in its players' careers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from accounts.levels import level_of
from accounts.models import User
from accounts.plumbing.compiled import compiled
from economy import shop
from rules_engine.tiles import okey_for
from tables.careers.ratings import BOT_SKILLS, FIRST_RATING, Entrant, Skill, rate, rate_last
from tables.models import Hand, Mover, Seat, Table
from tables.models.careers import Career, Rated, Rewards
from tables.store import rows

_COUNTED = frozenset(field.attname for field in Career._meta.fields) - {"id", "user_id", "family"}


@dataclass(frozen=True, slots=True)
class PlayedHand:
    number: int
    finisher: int | None
    with_okey: bool
    is_pairs: bool
    in_one_go: bool


def walked_out(seat: Seat) -> bool:
    """Leaving is walking out. So is ending fewer than half of the seat's turns oneself, back or not."""
    return seat.has_left or 2 * seat.own_turns < seat.turns


def nobody_won(seats: Iterable[Seat]) -> bool:
    """Whether all four seats of a finished match tied."""
    return all(seat.place == 1 for seat in seats)


def leaving_costs(table: Table, seats: list[Seat], leaver: Seat) -> int:
    """The change of rating that a walk-out would bring, were the match to end now."""
    careers = _careers([seat.user_id for seat in seats if seat.user_id], table.game.family)
    entrants = [_entrant(table, seat, careers, 1) for seat in sorted(seats, key=lambda seat: seat.number)]
    before = entrants[leaver.number].skill
    return before.toward(rate_last(entrants, leaver.number), _weight(table, leaver)).rating - before.rating


def award_match(table: Table, seats: list[Seat], now: datetime) -> None:
    """Give SP, XP and rating once, in the transaction that ends the match and holds the table's lock.

    The seats have their places. Their `sp`, `xp` and `rating_change` are set here, for the caller to store.
    """
    if not table.policy.is_rated or rows.where(Rated, "table_id = %s LIMIT 1", table.pk):
        return
    seats = sorted(seats, key=lambda seat: seat.number)
    # A user's row guards their careers too: a match that they left can end beside the one that they play.
    users = {user.pk: user for user in _locked(frozenset(seat.user_id for seat in seats if seat.user_id))}
    careers = _careers(list(users), table.game.family)
    entrants = [_entrant(table, seat, careers, seat.place) for seat in seats]
    dealt = rows.where(Hand, "table_id = %s ORDER BY number", table.pk)
    hands, deals, rewards = _hands(dealt), [hand.deal for hand in dealt], Rewards.current()
    for seat, entrant, rated in zip(seats, entrants, rate(entrants, teams=table.game.teams), strict=True):
        if (career := careers.get(seat.user_id or 0)) is None:
            continue
        played = _before_leaving(table, seat, hands) if entrant.walked_out else hands
        is_placed = not entrant.walked_out and not nobody_won(seats)
        has_won = is_placed and entrant.place == 1
        seat.sp = _sp(table, seats, entrant.place, rewards) if is_placed and seat.counts else 0
        seat.xp = rewards.xp_per_hand * len(played) + rewards.xp_per_win * has_won // table.policy.to_a_match
        skill = entrant.skill.toward(rated, _weight(table, seat))
        seat.rating_change = skill.rating - career.rating

        career.mu, career.sigma, career.rating = skill.mu, skill.sigma, skill.rating
        career.sp += seat.sp
        _count_match(career, table, has_won=has_won, has_walked_out=entrant.walked_out)
        _count_hands(career, seat.number, played)
        _count_deals(career, seat.number, deals)
        users[career.user_id].xp += seat.xp
        if trophies := set(_trophies(career, users[career.user_id].xp)):
            for slug in trophies - shop.owned(career.user_id):
                shop.award(career.user_id, slug)
    rows.update([*users.values()], frozenset({"xp"}))
    _keep([*careers.values()], table, now)


@compiled
def _locked(user_ids: frozenset[int]) -> QuerySet[User]:
    users = User.objects.filter(pk__in=user_ids, is_deleted=False).only("xp")
    return users.select_for_update(no_key=True).order_by("pk")


def _keep(careers: list[Career], table: Table, now: datetime) -> None:
    rows.update([career for career in careers if career.pk], _COUNTED)
    for career in careers:
        if not career.pk:
            rows.insert(career)
    rows.insert_each([Rated(career=career, table=table, at=now, rating=career.rating) for career in careers])


def _weight(table: Table, seat: Seat) -> float:
    return seat.counts / table.policy.to_a_match


def _sp(table: Table, seats: list[Seat], place: int, rewards: Rewards) -> int:
    """Ties are the rule in a single hand, so there the tied seats share their places' SP."""
    if not table.policy.is_running:
        return rewards.sp_for(place)
    places = sorted(seat.place or 0 for seat in seats)
    shares = [
        rewards.sp_for(n) // table.policy.to_a_match for n, each in enumerate(places, 1) if each == place
    ]
    return sum(shares) // len(shares)


def _count_match(career: Career, table: Table, *, has_won: bool, has_walked_out: bool) -> None:
    if not table.policy.is_running:
        career.matches += 1
        career.wins += has_won
        career.walkouts += has_walked_out
        return
    whole = table.policy.to_a_match
    career.running_hands += 1
    career.running_wins += has_won
    career.running_walkouts += has_walked_out
    career.matches += career.running_hands % whole == 0
    career.wins += has_won and career.running_wins % whole == 0
    career.walkouts += has_walked_out and career.running_walkouts % whole == 0


@compiled
def _begun(user_ids: frozenset[int], family: str) -> QuerySet[Career]:
    return Career.objects.filter(user__in=user_ids, family=family)


def _careers(user_ids: list[int], family: str) -> dict[int, Career]:
    begun = {career.user_id: career for career in _begun(frozenset(user_ids), family)}
    new = Skill()
    return {
        user_id: begun.get(user_id)
        or Career(user_id=user_id, family=family, mu=new.mu, sigma=new.sigma, rating=FIRST_RATING)
        for user_id in user_ids
    }


def _entrant(table: Table, seat: Seat, careers: dict[int, Career], place: int | None) -> Entrant:
    if place is None:
        raise ValueError(f"Seat {seat.number} at table {table.pk} has no place.")
    career = careers.get(seat.user_id or 0)
    skill = Skill(career.mu, career.sigma) if career else BOT_SKILLS[table.bot_level]
    return Entrant(skill, place, walked_out(seat))


def _hands(dealt: list[Hand]) -> list[PlayedHand]:
    return [
        PlayedHand(number, result["finisher"], result["with_okey"], result["is_pairs"], result["in_one_go"])
        for number, result in ((hand.number, hand.result) for hand in dealt)
        if result
    ]


def _before_leaving(table: Table, seat: Seat, hands: list[PlayedHand]) -> list[PlayedHand]:
    """The hands in which the player made a move. One that the bot finished for them is not their finish."""
    own = table.moves.filter(seat=seat.number, mover=Mover.PLAYER).values_list("hand", flat=True)
    by_bot = table.moves.filter(seat=seat.number, mover=Mover.BOT).values_list("hand", flat=True)
    begun, handed_over = set(own.distinct()), set(by_bot.distinct())
    return [
        replace(hand, finisher=None) if hand.number in handed_over else hand
        for hand in hands
        if hand.number in begun
    ]


def _count_hands(career: Career, seat: int, hands: list[PlayedHand]) -> None:
    career.hands += len(hands)
    for hand in (hand for hand in hands if hand.finisher == seat):
        career.plain_finishes += not hand.with_okey and not hand.is_pairs
        career.okey_finishes += hand.with_okey and not hand.is_pairs
        career.pairs_finishes += hand.is_pairs and not hand.with_okey
        career.pairs_okey_finishes += hand.is_pairs and hand.with_okey
        career.finishes_in_one_go += hand.in_one_go


def _count_deals(career: Career, seat: int, deals: list[dict[str, Any]]) -> None:
    """Every deal counts, played or not: to leave a poor rack must not bend the figures."""
    for deal in deals:
        rack = deal["racks"][seat]
        career.tiles_dealt += len(rack)
        career.okeys_dealt += rack.count(okey_for(deal["indicator"]))


def _trophies(career: Career, xp: int) -> Iterator[str]:
    """The items of economy.catalogue whose feats have been done."""
    feats = {
        "winner": career.wins >= 1,
        "laurel": career.wins >= 50,
        "slate": career.matches - career.walkouts >= 25,
        "silver": level_of(xp) >= 5,
        "midnight": level_of(xp) >= 10,
    }
    return (slug for slug, is_done in feats.items() if is_done)
