"""A week's game with a grandparent who lives far away, on a home site with no mail and no HTTPS."""

import pytest
from playwright.sync_api import expect

from tests.chat_service import ChatService
from tests.sites import new_site
from tools.clicking import PHONE, play_to_the_end, steps_for
from tools.stack import wait_for

pytestmark = [pytest.mark.stack, pytest.mark.browser]
expect.set_options(timeout=20_000)
# Ada goes first with a Knight, and Gran has a King for the Moon Queen. Then come only numbers.
DEAL = """
from collections import Counter
from games.engine import DECK, Record
from games.engine.cards import QUEENS, read_cards, spell
from games.engine.snapshot import dump_state
game = Game.objects.get()
top = read_cards("knight 9 9 9 9 king 7 7 7 7")
deck = (*top, *sorted((Counter(DECK) - Counter(top)).elements()))
queens = sorted(QUEENS, key=lambda queen: queen != "moon")
state = Record(game.choice.engine, ("", ""), tuple(queens), deck).start()
Game.objects.update(queens=spell(queens), deck=spell(deck), position=dump_state(state), version=game.version + 1)
for seat in game.seated:
    game.seats.filter(pk=seat.pk).update(number=seat.user.is_guest)
"""
A_MINUTE_PASSES = """
ago = timezone.now() - timezone.timedelta(minutes=1)
Nudge.objects.filter(kind__in=["turn", "note", "out"], state="pending").update(created_at=ago, due_at=ago)
"""
A_DAY_PASSES = "Game.objects.update(due_at=timezone.now() - timezone.timedelta(minutes=1))"


@pytest.fixture(scope="module")
def chat():
    with ChatService() as service:
        yield service


@pytest.fixture(scope="module")
def site(browser, chat, tmp_path_factory, request):
    with new_site(tmp_path_factory.mktemp("site"), request) as site:
        site.env["SQ_EXTRA_CHAT_ORIGINS"] = chat.origin
        yield site.serve()
    assert "Traceback" not in site.log.read_text()


def tap_out(page, move):
    page.wait_for_selector("#prompt[data-given]", state="attached")
    for step in steps_for(move):
        page.click(step)


def discard_a_number(page):
    page.wait_for_selector("#move", state="attached")
    tap_out(page, f"discard {page.get_attribute('.held', 'data-card')}")
    page.wait_for_selector("#plans", state="attached")


def test_the_week(visit, site, chat):
    def then(code):
        site.python(f"from django.utils import timezone\n{code}")

    def reminder(words):
        then(A_MINUTE_PASSES)
        return wait_for(lambda: next((m for m in chat.messages if words in m), None), what=words)

    calm = {"reduced_motion": "reduce"}
    ada, gran = visit("ada", **calm), visit(device=PHONE, **calm)

    # A link, and a guest who picks a face and a way to be reminded.
    ada.click("#with-friends")
    ada.click("#no-reminders")
    ada.click("#more summary")
    with ada.expect_response("**/terms/"):
        ada.check("[name=pace][value='1d']")
    game = ada.url
    gran.goto(game)
    gran.fill("#nickname", "Gran")
    gran.check("[name=avatar][value=rainbow]")
    gran.tap("#join")
    gran.tap("#remind-me")
    expect(gran.locator("#by-mail, #subscribe")).to_have_count(0)
    gran.tap("#by-chat")
    gran.fill("#chat-address", chat.address("ntfy"))
    gran.press("#chat-address", "Enter")
    expect(gran.locator("#chat-status")).to_contain_text("Sent!")
    site.python(DEAL)
    gran.tap("#done")
    expect(gran.locator("#ask-reminders")).to_have_count(0)
    assert gran.get_attribute(".bottom .art-face use", "href").endswith("#rainbow")

    # Gran plans, changes her mind, and goes away. Her move follows Ada's at once.
    tap_out(gran, "discard 7")
    expect(gran.locator("#planned")).to_contain_text("Discard 7")
    tap_out(gran, "king 1")
    expect(gran.locator("#planned")).to_contain_text("King: wake bed 1")
    gran.goto("about:blank")
    ada.reload()
    tap_out(ada, "discard 9")
    expect(ada.locator("#seat-1 #queen-moon")).to_be_visible()

    # The reminder says what happened, brings Ada's words, and leads to the move.
    tap_out(ada, "knight moon")
    ada.wait_for_selector("#plans", state="attached")
    ada.click("#open-talk")
    ada.click("[name=phrase][value=night]")
    expect(ada.locator("#notes")).to_contain_text("Good night!")
    said = reminder("Good night!")
    assert "ada took your Moon Queen." in said
    gran.goto(said.split()[-1])
    expect(gran.locator("#waiting-notes")).to_contain_text("Good night!")
    gran.tap("#read-notes")
    discard_a_number(gran)
    gran.goto("about:blank")

    # Three missed deadlines: two moves are played for her, and then a bot sits down.
    for missed in (1, 2, 3):
        discard_a_number(ada)
        expect(ada.locator("#seat-1 .role")).to_have_count(0)
        then(A_DAY_PASSES)
        ada.wait_for_selector("#move", state="attached")
        expect(ada.locator("#story li:has-text('Time ran out')")).to_have_count(min(missed, 2))
    expect(ada.locator("#seat-1 .role")).to_have_text("left")
    expect(ada.locator("#do-claim")).to_have_count(0)
    gran.goto(reminder("You can take the seat back").split()[-1])
    gran.tap("#come-back")
    expect(gran.locator(".held")).to_have_count(5)
    expect(ada.locator("#seat-1 .role")).to_have_count(0)

    # A result, a circle in a tap, and a note of her own, which the replay keeps.
    play_to_the_end([(ada, ada.click), (gran, gran.tap)])
    assert ada.text_content("#result-reason") == gran.text_content("#result-reason") != ""
    ada.click("#make-circle")
    expect(gran.locator("#make-circle")).to_have_text("Join the circle")
    with gran.expect_navigation():
        gran.tap("#make-circle")
    gran.goto(game)
    gran.tap("#open-talk")
    gran.fill("#note-text", "Again <tomorrow>?")
    gran.tap("#send-note")
    expect(gran.locator("#talk")).to_be_hidden()
    ada.goto(game)
    expect(ada.locator("#waiting-notes")).to_contain_text("Gran: Again <tomorrow>?")
    ada.click("#watch-replay")
    expect(ada.locator("#notes li")).to_have_count(2)
    assert site.manage("verify").returncode == 0
