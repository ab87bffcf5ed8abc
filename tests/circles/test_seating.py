from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.circles.seating import in_order, points_for, seat, table_sizes


def rounds_of(players, count, seed=0, apart=()):
    tables, random = [], Random(seed)
    for _ in range(count):
        tables += seat(range(players), tables, random, apart)
    return tables


def repeats(tables):
    met = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    return sum(met.values()) - len(met)


def test_every_number_of_players_gets_even_tables_and_one_seat_each():
    for players in range(2, 201):
        tables = seat(range(players), [], Random(players))
        sizes = [len(table) for table in tables]
        assert sorted(player for table in tables for player in table) == list(range(players))
        assert max(sizes) - min(sizes) <= 1 and min(sizes) >= min(3, players) and max(sizes) <= 5
    assert table_sizes(24) == [4] * 6


@settings(max_examples=25)
@given(st.integers(13, 200), st.integers())
def test_nobody_meets_twice_while_that_is_easy_to_avoid(players, seed):
    assert repeats(rounds_of(players, max(2, min(10, players // 8)), seed)) == 0


@pytest.mark.parametrize(("players", "least"), [(4, 6), (6, 2), (7, 3), (8, 4), (9, 0), (12, 3)])
def test_a_small_second_round_has_the_fewest_repeats_that_there_can_be(players, least):
    assert repeats(rounds_of(players, 2)) == least


@settings(max_examples=25)
@given(st.integers(2, 30), st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), max_size=4))
def test_two_who_block_each_other_never_share_a_table(players, blocks):
    apart = [(a, b) for a, b in blocks if a != b]
    tables = rounds_of(players, 1, apart=apart)
    assert not any({a, b} <= set(table) for a, b in apart for table in tables)
    assert sum(map(len, tables)) >= players - len(apart) - 1 and all(len(t) > 1 for t in tables)


@given(st.lists(st.integers(0, 4), min_size=2, max_size=5))
def test_every_table_gives_six_points_a_player_whatever_its_size_and_ties(scores):
    ranks = [1 + sum(other > score for other in scores) for score in scores]
    assert sum(points_for(rank, ranks) for rank in ranks) == 6 * len(ranks)


def test_points_fall_evenly_from_first_to_last():
    assert [points_for(rank, [1, 2, 3, 4]) for rank in (1, 2, 3, 4)] == [12, 8, 4, 0]
    assert [points_for(rank, [1, 1, 3]) for rank in (1, 3)] == [9, 0]


def spread(counts, players):
    return max(counts[player] for player in players) - min(counts[player] for player in players)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_at_one_table_everyone_has_each_place_once(players):
    for seed in range(10):
        orders, random = [], Random(seed)
        for _round in range(players):
            orders.append(in_order(range(players), orders, random))
        assert all(len(set(place)) == players for place in zip(*orders, strict=True))


@pytest.mark.parametrize("players", [8, 13, 28])
def test_in_a_class_going_first_goes_round(players):
    orders, random = [], Random(players)
    for _round in range(8):
        orders += [
            in_order(table, orders, random) for table in seat(range(players), orders, random)
        ]
    assert spread(Counter(order[0] for order in orders), range(players)) <= 2


@pytest.mark.parametrize("with_bots", [False, True])
@pytest.mark.parametrize("players", [7, 10, 11, 13, 29])
def test_the_tables_of_three_go_round(players, with_bots):
    tables, random = [], Random(players)
    for round_ in range(1, 11):
        tables += seat(range(players), tables, random, with_bots=with_bots)
        small = Counter(player for table in tables if len(table) == 3 for player in table)
        assert spread(small, range(players)) <= (1 if with_bots or round_ == 10 else 2)


@pytest.mark.parametrize("apart", [[(0, 1)], [(0, 1), (0, 2)], [(0, 1), (1, 2), (0, 2)]])
def test_sitting_out_goes_round_among_those_who_cannot_meet(apart):
    for seed in range(5):
        played = Counter(player for table in rounds_of(5, 6, seed, apart) for player in table)
        assert spread(played, {player for pair in apart for player in pair}) <= 1 and played[4] == 6


def test_someone_who_can_sit_with_nobody_stops_no_round():
    assert [sorted(table) for table in rounds_of(3, 4, apart=[(0, 1), (0, 2)])] == [[1, 2]] * 4
