"""Treating another player to tea, coffee or a simit, which stands by their seat for a hand."""

from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from accounts.plumbing.rates import Rate
from economy import terms, treats
from economy.ledger import Declined
from tables.models import Seat, Status
from tables.models.talk import Treat
from tables.play.changes import reading
from tables.play.frames import Frame
from tables.refusals import Refused
from tables.store import rows
from tables.store.live import LiveTable
from tables.talk import chat
from tables.talk.company import Company, deliver

RATE = Rate("treats", times=6, seconds=600)
FOLLOWS_FOR = timedelta(hours=1)


def standing(company: Company, now: datetime) -> list[Frame]:
    """The treats that the caller sees. A client takes each away once its hand is past."""
    return [
        {"seat": seat.number, "treat": treat.kind, "hand": treat.hand}
        for treat in _at_table(company, now)
        if (seat := company.seat_of(treat.recipient_id)) and not _is_hushed(company, treat.giver_id)
    ]


def offer(company: Company, seat: Seat, now: datetime) -> Frame | None:
    """What a person's card says of treats. None if the site has them off."""
    if not (price := terms.current().treat_price):
        return None
    sent = _sent(company, seat, rows.read(company.table_id, now))
    return {
        "price": price,
        "choices": [{"treat": kind.value, "text": str(kind.label)} for kind in treats.Kind],
        "sent": sent and sent.kind,
        "notice": _why_not(company, seat, now) or None,
    }


def send(company: Company, number: int, kind: treats.Kind, price: int, now: datetime) -> None:
    """Buy a treat at the price that the caller was shown. While it stands, asking again buys nothing."""
    seat = company.other(number)
    if _sent(company, seat, rows.read(company.table_id, now)):
        return
    if reason := _why_not(company, seat, now):
        raise Refused(reason)
    if not (asked := terms.current().treat_price):
        raise Refused(_("Treats are turned off on this site."))
    if price != asked:
        raise Refused(_("The price of a treat has changed, so nothing was bought."))
    if not RATE.allows(company.me.pk):
        raise Refused(_("The waiter cannot keep up with you. Try again in a few minutes."), "too_frequent")
    with reading(company.table_id, now) as live:
        if not _sent(company, seat, live):
            _buy(company, seat, kind, price, live)
            _announce(company, seat, kind)


def _buy(company: Company, seat: Seat, kind: treats.Kind, price: int, live: LiveTable) -> None:
    assert seat.user is not None
    hand = 0
    if live.is_dealt:
        hand = live.state.next_hand if live.state.turn is None else live.state.hand_number
    treat = Treat.objects.create(
        table=live.table,
        giver=company.me,
        recipient=seat.user,
        kind=kind,
        hand=hand,
        is_early=live.table.status != Status.PLAYING,
        sent_at=live.now,
    )
    key = f"treat:{live.table.pk}:{hand}:{treat.giver_id}:{treat.recipient_id}"
    try:
        treats.pay(company.me.pk, kind, price, key=key, link=live.table.get_absolute_url(), now=live.now)
    except Declined as refusal:
        raise Refused(str(refusal)) from None


def _announce(company: Company, seat: Seat, kind: treats.Kind) -> None:
    policy = company.policy
    names = {"giver": company.mine.name_at(policy), "recipient": seat.name_at(policy)}
    for user_id, reader in company.people.items():
        if not company.is_cut_off(user_id) and not company.has_muted(user_id, company.mine):
            deliver(reader, {"type": "treat", "treat": kind, **names, "for_you": user_id == seat.user_id})


def _why_not(company: Company, seat: Seat, now: datetime) -> str:
    if seat.user is None:
        return _("A bot drinks no tea.") if seat.is_bot else _("This player takes no treats.")
    if company.me.is_guest:
        return _("Treats cost chips, which only members have. Sign up for free.")
    if muted := chat.why_muted(company, now):
        return muted
    # One answer for all, so that it gives away no block or mute.
    is_unwelcome = company.is_cut_off(seat.user.pk) or company.has_muted(seat.user.pk, company.mine)
    is_gone = seat.has_left or seat.user.is_deleted or seat.user.is_shut_out(now)
    return _("This player takes no treats.") if is_unwelcome or is_gone or not seat.user.takes_treats else ""


def _sent(company: Company, seat: Seat, live: LiveTable) -> Treat | None:
    """The caller's treat that stands by this seat."""
    hand = live.state.hand_number if live.is_dealt else 0
    ours = (company.me.pk, seat.user_id)
    found = (each for each in _at_table(company, live.now) if (each.giver_id, each.recipient_id) == ours)
    return next((each for each in found if each.hand >= hand), None)


def _at_table(company: Company, now: datetime) -> list[Treat]:
    """Those bought here, and those that have followed a player here for the first hand."""
    here, people = company.table_id, list(company.people)
    theirs = f"recipient_id IN ({', '.join(['%s'] * len(people))}) AND (table_id = %s OR is_early)"
    found = []
    for treat in rows.where(Treat, f"{theirs} ORDER BY id", *people, here):
        if treat.table_id == here:
            found.append(treat)
        elif now < treat.sent_at + FOLLOWS_FOR and not _was_had_elsewhere(treat, here):
            treat.hand = 0
            found.append(treat)
    return found


def _was_had_elsewhere(treat: Treat, here: str) -> bool:
    dealt_since = Seat.objects.filter(user=treat.recipient_id, table__started_at__gt=treat.sent_at)
    return dealt_since.exclude(table=here).exists()


def _is_hushed(company: Company, giver_id: int) -> bool:
    giver = company.seat_of(giver_id)
    return company.is_cut_off(giver_id) or (giver is not None and company.has_muted(company.me.pk, giver))
