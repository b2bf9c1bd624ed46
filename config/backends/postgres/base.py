"""Django's PostgreSQL backend, with a pool that hands out no connection which the server has closed."""

import select
from typing import Any

import psycopg
from django.db.backends.postgresql import base, operations

from config.backends.postgres.cursors import cursor_for
from config.backends.postgres.loop_pool import LoopPool


class Operations(operations.DatabaseOperations):
    def last_executed_query(self, cursor: Any, sql: str, params: Any) -> str:
        """A cursor does not keep the text of a prepared statement."""
        return super().last_executed_query(cursor, sql, params) or sql


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = Operations
    pool: Any

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        # CONN_HEALTH_CHECKS would do this with a round trip before every move, and pause between failures.
        while True:
            connection = super().get_new_connection(conn_params)
            if not self.pool or not _has_been_closed(connection):
                return connection
            connection.close()
            self.pool.putconn(connection)

    def cursor_for(self, statement: str) -> Any:
        """One that prepares its statement, and is kept for it."""
        self.close_if_health_check_failed()
        self.ensure_connection()
        with self.wrap_database_errors:
            return self._prepare_cursor(cursor_for(self.connection, statement, psycopg.Cursor))  # type: ignore[attr-defined]

    def loop_pool(self) -> LoopPool:
        """Connections to the same database, for an event loop."""
        return LoopPool(self.get_connection_params())

    def close_if_hung_up(self) -> None:
        """For a thread that keeps its connection between pieces of work."""
        if self.connection is not None and (self.connection.closed or _has_been_closed(self.connection)):
            self.close()


def _has_been_closed(connection: Any) -> bool:
    """A server says nothing to an idle connection but goodbye."""
    waiting = select.poll()
    waiting.register(connection.fileno(), select.POLLIN)
    return bool(waiting.poll(0))
