"""Tables and features draw their codes from one stock, since one box takes them all."""

from games.play import codes, hooks
from games.play.models import Game


def unused_code() -> str:
    code = codes.new_code()
    is_a_tables = Game.objects.filter(code=code).exclude(code="").exists()
    return unused_code() if is_a_tables or any(hooks.holds_code(code)) else code
