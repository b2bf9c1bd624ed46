"""What every page that leads to a seat shares."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.gate import Barred
from accounts.membership.guests import admit
from accounts.models import User
from tables.lobby import habits
from tables.models import Status, Table
from tables.refusals import Refused
from tables.seats.seating import AlreadySeated


def signed_in(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def go_to_seat(
    request: HttpRequest, sit: Callable[[User], Table], *, back: str = "lobby", preset: str = ""
) -> HttpResponse:
    """Let the visitor in and seat them, or send them back with the reason why not."""
    try:
        table = sit(admit(request))
    except AlreadySeated as seated:
        table = seated.table
        if not _is_second_click(request, table, preset or request.POST.get("preset", "")):
            messages.error(request, str(seated))
            return redirect("lobby")
    except (Barred, Refused) as refusal:
        messages.error(request, str(refusal))
        return redirect(back)
    habits.remember(request, table)
    return redirect(table)


def _is_second_click(request: HttpRequest, table: Table, preset: str) -> bool:
    """Whether this is the seat that the first click of a double click took: no page has opened on it."""
    return (
        table.status == Status.WAITING
        and table.preset == preset
        and table.seats.filter(user=signed_in(request), connection="").exists()
    )
