"""A cursor for each statement. A new one spends as long on its columns' types as on the rows."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

MOST_STATEMENTS = 400


def cursor_for(connection: Any, statement: str, kind: Callable[[Any], Any]) -> Any:
    if not hasattr(connection, "kept_cursors"):
        connection.prepare_threshold, connection.prepared_max = 0, MOST_STATEMENTS
        connection.kept_cursors = lru_cache(MOST_STATEMENTS)(lambda _statement: kind(connection))
    return connection.kept_cursors(statement)
