"""What is chosen about a table before its deal."""

from dataclasses import dataclass, fields, replace
from datetime import timedelta

from games.play import limits
from games.play.models import Game
from games.play.models.time import LIVE
from games.play.rule_choice import RuleChoice


@dataclass(frozen=True)
class Options:
    size: int
    rules: str = "guide"
    pace: timedelta | None = None
    is_public: bool = False
    from_memory: bool = False
    wants_rating: bool = False
    edition: str = "classic"
    equations: str = "sums"
    win_by: str = "either"
    preset: str = ""

    def under(self, choice: RuleChoice) -> "Options":
        return replace(self, **choice._asdict())


def options_of(game: Game) -> Options:
    return Options(**{field.name: getattr(game, field.name) for field in fields(Options)})


def life_of(options: Options) -> timedelta:
    if not options.is_public:
        return limits.TABLE_LIFE
    return limits.LIVE_LOBBY_LIFE if options.pace == LIVE else limits.LOBBY_LIFE
