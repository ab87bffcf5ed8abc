"""The sealed deal: its published method, its check, and its fairness."""

import hashlib
import hmac
import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from games.bots import baseline
from games.engine import DECK, GUIDE, BadRecord, Card, legal_moves, play, seal, view_of
from games.engine.notes import Notes
from games.engine.parsing import parse_record

SECRET = "0123456789abcdef" * 4


def as_published(secret, label, names):
    def mac(text):
        return hmac.new(secret.encode("ascii"), text.encode(), hashlib.sha256).hexdigest()

    keyed = [(mac(f"{label} {n}"), name) for n, name in enumerate(sorted(names))]
    return [name for _key, name in sorted(keyed)]


def sealed_game(secret=SECRET):
    rules = GUIDE._replace(edition="deluxe", win_by="all_awake")
    record, random = seal.dealt(secret, rules, ("a", "b", "c")), Random(0)

    def reshuffle(discards):
        record.reshuffles.append(seal.reshuffled(secret, len(record.reshuffles) + 1, discards))
        return record.reshuffles[-1]

    state = record.start()
    while state.to_move is not None:
        view = view_of(state, state.to_move)
        stalls = len(record.reshuffles) < 2 and view.phase == "turn"
        record.moves.append(legal_moves(view)[-1] if stalls else baseline.choose(view, (), random))
        state = play(state, record.moves[-1], reshuffle)
    return replace(record, notes=Notes(seal=seal.seal_of(secret), secret=secret))


def test_every_pile_follows_the_published_method():
    data = sealed_game().to_json()
    assert data["seal"] == hmac.new(SECRET.encode(), b"seal", hashlib.sha256).hexdigest()
    piles = {"queens": data["queens"], "deck": data["deck"]}
    piles |= {f"reshuffle {n}": pile for n, pile in enumerate(data["reshuffles"], 1)}
    assert "reshuffle 2" in piles
    for label, pile in piles.items():
        assert pile.split() == as_published(SECRET, label, pile.split())


@pytest.mark.parametrize("respell", [str, str.upper, lambda text: f" {text}\t"])
def test_a_seal_is_read_however_it_was_typed(respell):
    data = sealed_game().to_json()
    data |= {key: respell(data[key]) for key in ("seal", "secret")}
    assert seal.check(parse_record(json.dumps(data)))


def test_the_check_names_each_pile_that_does_not_follow():
    record = sealed_game()
    record.queens, record.reshuffles[1] = record.queens[::-1], record.reshuffles[1][::-1]
    with pytest.raises(BadRecord, match=r"secret: “queens”, “reshuffle 2”\.$"):
        seal.check(record)


@pytest.mark.parametrize("secret", ["f" * 64, SECRET[:-1], "no digits"])
def test_another_secret_does_not_fit_the_seal(secret):
    record = sealed_game()
    with pytest.raises(BadRecord, match="“seal” does not follow"):
        seal.check(replace(record, notes=record.notes._replace(secret=secret)))


def test_a_record_with_no_seal_is_not_checked():
    assert not seal.check(replace(sealed_game(), notes=Notes()))


def test_the_shuffle_favours_no_card_at_any_place():
    """Chi-squared, within about four standard deviations of what chance gives."""
    random, deals = Random(0), 2000
    records = [seal.dealt(f"{random.getrandbits(256):064x}", GUIDE, ()) for _ in range(deals)]
    for whole, piles in (
        (DECK, [record.deck for record in records]),
        (GUIDE.queens, [record.queens for record in records]),
    ):
        found = Counter(pair for pile in piles for pair in enumerate(pile))
        due = {card: deals * copies / len(whole) for card, copies in Counter(whole).items()}
        cells = [(found[place, card], due[card]) for place in range(len(whole)) for card in due]
        freedom = (len(whole) - 1) * (len(due) - 1)
        assert abs(sum((n - e) ** 2 / e for n, e in cells) - freedom) < 4.4 * (2 * freedom) ** 0.5
    side_by_side = sum(
        a is b is Card.KING for r in records for a, b in zip(r.deck, r.deck[1:], strict=False)
    )
    assert side_by_side / deals == pytest.approx(8 * 7 / 67, abs=0.07)
