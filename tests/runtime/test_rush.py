from sleepingqueens.runtime.processes.rush import Rush


def after(*spells):
    rush = Rush()
    for percent, seconds in spells:
        for _ in range(seconds):
            rush.note(percent, 1)
    return rush.is_on


def test_a_rush_takes_five_busy_seconds():
    assert after((60, 5))
    assert after((60, 3), (10, 1), (60, 3))
    assert not after((30, 1000))
    assert not after(*[(100, 2), (1, 10)] * 50)


def test_it_ends_after_ten_quiet_minutes_though_someone_looks_in():
    assert after((60, 5), (5, 599))
    assert after((60, 5), (30, 1000))
    assert not after((60, 5), *[(1, 60), (50, 1)] * 11)
