"""For `make dev`: debug pages, and templates and static files that are read anew each time."""

from typing import Any

from sleepingqueens.settings import *  # noqa: F403
from sleepingqueens.settings import TEMPLATES

DEBUG = True
WHITENOISE_MAX_AGE = 0
_options: Any = TEMPLATES[0]["OPTIONS"]
((_cached, _options["loaders"]),) = _options["loaders"]
