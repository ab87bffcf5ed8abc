import select
from typing import Any

import psycopg
from django.conf import settings
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool

IDLE_SECONDS = 5  # then the server ends a silent transaction, and frees its locks
LOCK_SECONDS = 3  # then a wait for a lock fails, and frees its thread


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: Any) -> Any:
        """After a restart every pooled connection is dead. The pool's own check sleeps after each."""
        for _ in range(self.pool.max_size if self.pool else 0):
            connection = super().get_new_connection(conn_params)
            try:
                if _has_spoken(connection):
                    ConnectionPool.check_connection(connection)
            except psycopg.Error:
                connection.close()
                self.pool.putconn(connection)
            else:
                return connection
        return super().get_new_connection(conn_params)

    def _configure_connection(self, connection: Any) -> Any:
        """A pooler makes up the process id that it greets us with, and may not keep our plans."""
        must_commit = super()._configure_connection(connection)  # type: ignore[misc]
        (pid,) = connection.execute("SELECT pg_backend_pid()").fetchone()
        if pid == connection.info.backend_pid and connection.prepare_threshold is None:
            connection.prepare_threshold = 2
        return must_commit or not connection.autocommit

    def cursor_for_prepared(self) -> Any:
        """Planning a short query costs the server more than running it, so it keeps these plans."""
        self.ensure_connection()
        if self.connection.prepare_threshold is None:
            return self.cursor()
        binding: Any = base.ServerBindingCursor
        return self._prepare_cursor(binding(self.connection))  # type: ignore[attr-defined]

    def _set_autocommit(self, autocommit: bool) -> None:
        """Limits are set for each transaction: behind a pooler, the session is not ours."""
        super()._set_autocommit(autocommit)  # type: ignore[misc]
        if settings.SHORT_TRANSACTIONS and not autocommit:
            try:
                with self.wrap_database_errors:
                    self.connection.execute(
                        f"SET LOCAL idle_in_transaction_session_timeout = '{IDLE_SECONDS}s';"
                        f"SET LOCAL lock_timeout = '{LOCK_SECONDS}s'"
                    )
            except Exception:
                self.close()  # Django does not yet know that a transaction began
                raise

    def chunked_cursor(self) -> Any:
        """Behind a pooler, a server-side cursor lasts only as long as a transaction."""
        return super().chunked_cursor() if self.in_atomic_block else self.cursor()


def _has_spoken(connection: "psycopg.Connection[Any]") -> bool:
    """An idle connection is silent until its server goes or its keep-alives fail."""
    line = select.poll()
    line.register(connection.fileno(), select.POLLIN)
    return bool(line.poll(0))
