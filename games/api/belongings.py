"""What becomes of this room's rows when a player is merged, erased or exported."""

from games.people.ownership import GOES, Belonging

from .models import Token

ALL = [Belonging(Token, "user", GOES, GOES, "it opens the account")]
