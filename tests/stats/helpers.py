from games.stats.selectors import boards


def board(who, period, reader=None):
    return boards.rows_of(boards.Board(who, period), reader)
