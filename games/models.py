"""These rooms keep their tables under the app label `games`, and Django looks for them here."""

import games.moderation.models
import games.notifications.models
import games.play.models
import games.replays.models
import games.stats.models  # noqa: F401
