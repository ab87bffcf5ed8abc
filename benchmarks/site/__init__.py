"""The site's own settings, with one more route: the yardstick of `throughput`."""

from sleepingqueens.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.site.urls"
