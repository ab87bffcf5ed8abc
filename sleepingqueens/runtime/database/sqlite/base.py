from typing import Any

from django.conf import settings
from django.db.backends.sqlite3 import base

from sleepingqueens.runtime.environment import make_data_dir
from sleepingqueens.runtime.processes.file_modes import make_private


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: Any) -> Any:
        # Not in settings.py, so that `replay` and `arena` leave no folder behind.
        if not settings.DATA_DIR.is_dir():
            make_data_dir(settings.DATA_DIR)
        make_private(settings.DATA_DIR)
        return super().get_new_connection(conn_params)
