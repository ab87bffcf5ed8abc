"""Sets up games in a running site."""


def stage(site, *names, state="None", **options):
    """Starts a game of these players, seated in order, and returns its path."""
    return site.python(
        "from tests.helpers import *; from tests.positions import *\n"
        f"people = [User.objects.filter(username=n).first() or make_user(n) for n in {names!r}]\n"
        f"game = start_game(*people, state={state}, **{options!r})\n"
        # A slow machine must not run out of a live game's minute.
        "if game.is_live: Game.objects.filter(pk=game.pk).update(due_at=game.due_at + 15 * game.pace)\n"
        "print(url(game))"
    )


def play(site, game, *moves):
    """Makes these moves from outside any browser."""
    site.python(
        "from tests.helpers import *; from django.db import transaction\n"
        f"with transaction.atomic(): [move(Game(pk={game.split('/')[2]!r}), m) for m in {moves!r}]"
    )
