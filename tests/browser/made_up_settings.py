"""A site with one more language. It borrows Russian's code, so that Django's own words are not English."""

from sleepingqueens.settings import *  # noqa: F403
from sleepingqueens.settings import DATA_DIR, LANGUAGES, LOCALE_PATHS

LANGUAGES.append(("ru", "Mááde úúp"))
LOCALE_PATHS.append(DATA_DIR / "locale")
