from datetime import date, timedelta

import pytest
from django.contrib.sessions.backends import db as db_sessions
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.plumbing.compiled import asking_once, compiled
from accounts.plumbing.session_store import SessionStore
from tests.accounts.people import member


def test_each_call_gets_the_rows_that_the_orm_would_give_it(db):
    def query(but_id, but_name, seen_since, born_by, order):
        found = User.objects.filter(last_seen__gt=seen_since, date_of_birth__lte=born_by)
        found = found.exclude(pk=but_id).exclude(username=but_name).order_by(*order)
        return found.values_list("username", "last_seen", "date_of_birth", "is_guest")

    now, hour, rows = timezone.now(), timedelta(hours=1), compiled(query)
    ids = [
        member(name, last_seen=now - n * hour, date_of_birth=date(1990 - n, 1, 1)).pk
        for n, name in enumerate("abcd")
    ]
    cases = {
        "bd": (ids[0], "c", now - 9 * hour, date(2000, 1, 1), ("pk",)),
        "ac": (ids[1], "' OR %s", now - 3 * hour, date(2000, 1, 1), ("pk",)),
        "dc": (None, "", timezone.localtime(now) - 4 * hour, date(1988, 1, 1), ("-pk",)),
    }
    for names, arguments in cases.items():
        assert rows(*arguments) == list(query(*arguments))
        assert "".join(row[0] for row in rows(*arguments)) == names


def test_a_set_of_any_size_is_a_variable_and_constants_stay_as_they_were_written(db):
    rows = compiled(lambda ids, but: User.objects.filter(pk__in=ids).exclude(title__in=["100% '%s'", but]))
    users = [member(title=title) for title in ("100% '%s'", "other", *"abcdefghi")]
    for size in (0, 2, 3, 11):
        for chosen in (users[:size], users[::-1][:size]):
            assert set(rows(frozenset(each.pk for each in chosen), "other")) == set(chosen) - set(users[:2])


def test_a_variable_that_would_be_frozen_into_the_query_is_refused(db):
    rows = compiled(lambda now: User.objects.filter(last_seen__gt=now - timedelta(hours=1)))
    with pytest.raises(TypeError, match="variables"):
        rows(timezone.now())
    with pytest.raises(TypeError, match="an id"):
        rows(member())


@pytest.mark.postgres
def test_a_query_that_locks_is_refused_outside_a_transaction_every_time(transactional_db):
    rows, user = compiled(lambda pk: User.objects.select_for_update().filter(pk=pk)), member()
    with transaction.atomic():
        assert rows(user.pk) == [user]
    with pytest.raises(transaction.TransactionManagementError):
        rows(user.pk)


def test_an_answer_is_kept_only_while_asking_once(db, django_assert_num_queries):
    rows, first, second = compiled(lambda pk: User.objects.filter(pk=pk)), member(), member()
    with django_assert_num_queries(2), asking_once():
        assert [rows(each.pk) for each in (first, second, first)] == [[first], [second], [first]]
    with django_assert_num_queries(2):
        assert rows(first.pk) == rows(first.pk)


def test_a_session_that_django_stored_opens_until_it_expires(db):
    stored = db_sessions.SessionStore()
    stored["kept"] = "yes"
    stored.save()
    assert SessionStore(stored.session_key)["kept"] == "yes"
    stored.set_expiry(-1)
    stored.save()
    expired = SessionStore(stored.session_key)
    assert (expired.get("kept"), expired.session_key) == (None, None)
