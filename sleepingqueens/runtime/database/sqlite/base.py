from functools import lru_cache
from typing import Any

from django.conf import settings
from django.db.backends.sqlite3 import base

from sleepingqueens.runtime.environment import make_data_dir
from sleepingqueens.runtime.processes.file_modes import make_private


class _Cursor(base.SQLiteCursorWrapper):
    def convert_query(self, query: str, *, param_names: Any = None) -> Any:
        is_usual = param_names is None and len(query) < 4000
        return (
            _converted(query) if is_usual else super().convert_query(query, param_names=param_names)
        )


@lru_cache(maxsize=256)
def _converted(query: str) -> str:
    """Django would search the same text for its placeholders on every run."""
    return base.FORMAT_QMARK_REGEX.sub("?", query).replace("%%", "%")


class DatabaseWrapper(base.DatabaseWrapper):
    def create_cursor(self, name: Any = None) -> Any:
        return self.connection.cursor(factory=_Cursor)

    def get_new_connection(self, conn_params: Any) -> Any:
        # Not in settings.py, so that `replay` and `arena` leave no folder behind.
        if not settings.DATA_DIR.is_dir():
            make_data_dir(settings.DATA_DIR)
        make_private(settings.DATA_DIR)
        return super().get_new_connection(conn_params)
