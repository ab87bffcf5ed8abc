from collections.abc import Mapping
from typing import Any

from games.engine import Record
from sleepingqueens.runtime.hooks import Hook

# In a worker, with a game's review. Returns what to keep among its "extras".
reviewed = Hook[[Record, Mapping[str, Any]], dict[str, Any]]()
