"""A circle for friends who have just played. Nobody is put in it: each joins with a tap."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.circles import selectors
from games.circles.models import Circle
from games.circles.nudges import CircleMade
from games.notifications.services.nudging import tell
from games.play.models import Game
from games.play.refusals import NotYours
from games.play.selectors.access import Right
from games.play.services.locks import lock, lock_user, publish

from . import joining


@transaction.atomic
def make_or_join(*, game_id: str, user: User) -> Circle:
    """Those who played on the player's device, and have no sign-in of their own, come along."""
    user = lock_user(user, Right.CHOOSE_CIRCLES)
    made = Circle.objects.filter(after_game=game_id)
    # The game's lock makes one circle of two taps. Later it is not taken, since a circle's comes first.
    game = Game.with_id(game_id) if made.exists() else lock(game_id)
    circle = made.first()
    if circle and selectors.member_of(circle.id, user):
        return circle
    if not selectors.offer_after(game, user):
        raise NotYours("no_circle_offered", _("This game offers you no circle."))
    if circle:
        joining.join(circle_id=circle.id, code=circle.code, user=user)
    else:
        # Translators: A new circle’s first name. A circle is a family, class or club that plays
        # together.
        circle = joining.create(user=user, name=_("Our circle"), picture="heart")
        circle.after_game = game
        circle.save()
        tell(CircleMade, selectors.friends_at(game, user), game, sender=user)
        publish(game)
    for person in user.people_here.filter(seats__game=game):
        if selectors.member_of(circle.id, user):
            joining.bring(circle_id=circle.id, user=user, name=person.username)
    return circle
