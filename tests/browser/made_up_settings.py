"""A site with one more language. It borrows Russian's code, so that Django's own words are not English."""

from sleepingqueens.settings import DATA_DIR, LANGUAGES, LOCALE_PATHS
from tests.site_settings import *  # noqa: F403

LANGUAGES.append(("ru", "Mááde úúp"))
LOCALE_PATHS.append(DATA_DIR / "locale")
