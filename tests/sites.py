"""Real running sites for tests."""

import os
from random import Random

from tools.servers import addresses
from tools.stack import Stack, wait_for


def new_site(folder, request):
    """On the same kind of database and broker as the rest of this run."""
    on_servers = os.environ.get("DATABASE_URL")
    return Stack(folder, addresses(*request.getfixturevalue("real_servers")) if on_servers else {})


def play_over_http(game, *players, until_ply=None):
    """Returns the moves that the server acknowledged."""
    random, made = Random(0), []

    def step():
        for player in players:
            page = player.table(game)
            if page.is_over or (until_ply and page.ply >= until_ply):
                return True
            if page.moves:
                made.append((page.ply, page.eager_move(random)))
                assert player.move(game, *made[-1]).status_code == 302
        return False

    wait_for(step, seconds=180, what="the game to go on")
    return made
