from threading import Event

from sleepingqueens.celery import Pool


def test_bots_that_fill_their_threads_do_not_hold_up_the_clock():
    pool, swept, thought = Pool(limit=1), Event(), Event()
    for _ in range(3):
        pool.on_apply(lambda name: thought.wait(60), ("games.bots.turn",), {}, lambda _: None)
    pool.on_apply(lambda name: swept.set(), ("games.sweep",), {}, lambda _: None)
    assert swept.wait(30)
    thought.set()
    pool.on_stop()
