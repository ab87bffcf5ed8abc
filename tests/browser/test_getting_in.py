"""The taps from the landing page to a seat, and a game on a shared device."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from games.engine.reading import read_bytes
from tools.clicking import PHONE, play_a_move, play_to_the_end

pytestmark = [pytest.mark.stack, pytest.mark.browser]
expect.set_options(timeout=20_000)
SHARE_SHEET = "navigator.share = async (shared) => { window.shared = shared }"


def land(visit, **options):
    page = visit(device=PHONE, **options)
    page.add_init_script(SHARE_SHEET)
    page.goto("/")
    return page


def test_one_tap_to_a_first_move_against_a_bot(visit):
    page = land(visit)
    page.tap("#play-now")
    page.wait_for_selector("#move", state="attached")
    assert play_a_move(page, page.tap)


def test_two_taps_to_a_link_ready_to_send_and_one_to_a_seat(visit):
    host, friend = land(visit), visit(device=PHONE)
    host.tap("#with-friends")
    host.wait_for_load_state()
    host.tap("#share")
    friend.goto(host.evaluate("shared.url"))
    friend.fill("#nickname", "Grandma Jo")
    friend.tap("#join")
    for page in (host, friend):
        expect(page.locator(".held")).to_have_count(5)
    expect(host.locator(".seat:not(.bottom) .name")).to_have_text("Grandma Jo")


def test_three_taps_to_two_people_playing_here_and_back_shows_no_hand(visit):
    page = land(visit)
    page.tap("#on-this-device")
    page.tap("#deal")
    page.wait_for_selector("#prompt[data-given]")
    page.tap("#ready")
    expect(page.locator(".held")).to_have_count(5)
    table = page.url
    page.goto(f"{table}?story")  # so that Back leads to a page that showed this hand
    while not page.locator("#curtain").count():
        play_a_move(page, page.tap)
    page.go_back()
    expect(page.locator("#curtain")).to_be_visible()
    assert page.url == table and page.locator("[data-card], #move").count() == 0


def test_the_room_saves_a_chip_at_once_and_a_friend_sees_it(visit):
    host, friend = land(visit), land(visit)
    host.tap("#with-friends")
    friend.tap("#have-a-code")
    friend.fill("#code", host.inner_text("#code").lower())
    friend.press("#code", "Enter")
    expect(friend.locator("#take-a-seat")).to_contain_text("No deadline")
    friend.fill("#nickname", "Half typ")
    host.tap("#more summary")
    host.check("#terms [name=pace][value='3d']")
    expect(friend.locator("#take-a-seat")).to_contain_text("3 days a move")
    expect(friend.locator("#nickname")).to_have_value("Half typ")


def test_a_player_is_reported_in_two_taps(visit, site):
    host, friend = land(visit), visit()
    host.tap("#with-friends")
    friend.goto(host.input_value("#link"))
    friend.click("#join")
    host.tap("[data-person] .who")
    host.tap("#report-form [value=name]")
    expect(host.locator("main")).to_contain_text("Thank you")
    assert site.python("print(Report.objects.get().reason)") == "name"


def keep_answers(page):
    """Every page and fragment that reaches the browser, with the request that it answered."""
    answers = []

    def keep(route):
        request = route.request
        if request.method == "POST" and request.is_navigation_request():
            return route.continue_()  # its answer is a redirect
        response = route.fetch(max_redirects=0)
        answers.append((request.url, response.text()))
        # Chromium lets no page that was handed to it open a socket to this machine.
        route.continue_() if request.is_navigation_request() else route.fulfill(response=response)

    page.route("**/games/**/", keep)
    page.route(re.compile(r"/games/\w+/\?"), keep)
    return answers


def hands_in(answers):
    """The ply, the seat at the bottom and its cards, for each table that holds any."""
    for address, text in answers:
        assert "open-hand" not in text
        if cards := Counter(re.findall(r'data-card="(\w+)"', text)):
            ply = int(re.search(r'data-ply="(\d+)"', text)[1])
            yield address, ply, int(re.search(r'id="seat-(\d)" class="seat bottom', text)[1]), cards
        else:
            assert 'name="move"' not in text


def test_two_local_players_a_remote_guest_and_a_bot_each_get_only_their_own_cards(visit):
    options = {"service_workers": "block", "reduced_motion": "reduce"}
    sofa, far, watcher = (visit(**options) for _ in range(3))
    answers = {page: keep_answers(page) for page in (sofa, far, watcher)}
    sofa.goto("/")
    for step in ("#with-friends", ".spare", "#give-new [value=easy]"):
        sofa.click(step)
    sofa.wait_for_selector("[id^=remove-]")
    sofa.goto(sofa.url)
    sofa.click(".spare")
    sofa.fill("#give-new [name=here]", "Mia")
    sofa.press("#give-new [name=here]", "Enter")
    expect(sofa.locator("[id^=remove-]")).to_have_count(2)
    for page in (far, watcher):
        page.goto(sofa.input_value("#link"))
    far.click("#join")
    play_to_the_end([(sofa, sofa.click), (far, far.click)])
    for page in answers:
        page.unroute_all(behavior="wait")

    (record,) = read_bytes(far.request.get(f"{far.url}record.json").body())
    states = [record.start(), *(step.after for step in record.steps())]
    shown = {page: list(hands_in(answers[page])) for page in answers}
    for _address, ply, seat, cards in shown[sofa] + shown[far]:
        assert cards == Counter(map(str, states[ply].hands[seat]))
    seats = {page: {seat for _, _, seat, _ in shown[page]} for page in answers}
    assert [len(seats[page]) for page in answers] == [2, 1, 0] and not seats[sofa] & seats[far]
    opened = {(ply, seat) for address, ply, seat, _ in shown[sofa] if address.endswith("/ready/")}
    for _address, ply, seat, _cards in shown[sofa]:
        assert states[ply].to_move == seat
        assert any((earlier, seat) in opened for earlier in range(max(0, ply - 9), ply + 1))
