"""Django looks here for the rooms' admin pages."""

import games.moderation.admin
import games.play.admin  # noqa: F401
