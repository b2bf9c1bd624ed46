"""Filling a throw-away site with one statement a table. The ORM would take a minute over 100,000 rows."""

from django.db import connection, models

from accounts.models import User


def insert(model: type[models.Model], source: str, **columns: object) -> None:
    """INSERT ... SELECT ... FROM `source`. `columns` are SQL, and the others take their fields' defaults."""
    rest = [field for field in model._meta.fields if field.column not in columns and not field.primary_key]
    rest = [field for field in rest if not field.has_db_default()]
    names = ", ".join(f'"{name}"' for name in (*columns, *(field.column for field in rest)))
    values = ", ".join((*map(str, columns.values()), *["%s"] * len(rest)))
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {model._meta.db_table} ({names}) SELECT {values} FROM {source}",
            [field.get_db_prep_save(field.get_default(), connection) for field in rest],
        )


def insert_members(first: int, last: int, **columns: object) -> None:
    """One for each number `n`. SQLite has no generate_series."""
    numbers = f"WITH RECURSIVE up(n) AS (SELECT {first} UNION ALL SELECT n + 1 FROM up WHERE n < {last})"
    names = dict.fromkeys(("username", "name_key", "name_shape"), "'member' || n")
    adult = {"date_of_birth": "'1990-01-01'", "terms_accepted_at": "CURRENT_TIMESTAMP"}
    insert(User, f"({numbers} SELECT n FROM up) numbers", **names, **adult, **columns)
