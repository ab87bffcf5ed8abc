"""Sets up games in a running site."""


def stage(site, *names, state="None", **options):
    """Starts a game of these players, seated in order, and returns its path."""
    return site.python(
        "from tests.helpers import *; from tests.positions import *\n"
        f"people = [User.objects.filter(username=n).first() or make_user(n) for n in {names!r}]\n"
        f"print(url(start_game(*people, state={state}, **{options!r})))"
    )
