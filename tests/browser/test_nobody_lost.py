"""A guest in two browsers, a merge that is turned down, and a member seated on another's tablet."""

import pytest
from playwright.sync_api import expect

from tools.clicking import PHONE, sign_in

pytestmark = [pytest.mark.stack, pytest.mark.browser]
expect.set_options(timeout=20_000)


def test_a_guest_moves_to_a_second_browser_and_outlasts_a_sign_in_there(visit):
    host, first, second = visit("gran"), visit(device=PHONE), visit(device=PHONE)
    room = host.request.post("/games/new/", form=form_of(host, seats="3")).url
    host.goto(room), first.goto(room)
    first.fill("#nickname", "Jo")
    first.tap("#join")
    expect(first.locator("#leave")).to_be_visible()
    second.goto(room)
    second.tap("#is-that-you button")
    expect(second.locator("#leave")).to_be_visible()
    expect(first.locator("#leave")).to_have_count(0)
    expect(host.locator("#seats .portrait")).to_have_count(2)
    sign_in(second, "gran")
    expect(second.locator("#things")).to_contain_text("1 game")
    second.tap("[name=leave]")
    second.tap(".menu summary")
    second.get_by_role("button", name="Carry on as Jo").tap()
    expect(second.locator("#guest")).to_contain_text("You are Jo")


def test_a_member_allows_a_tablet_to_seat_them_and_then_stops_it(visit):
    tablet, phone = visit("mum", device=PHONE), visit("dad", device=PHONE)
    tablet.goto(tablet.request.post("/circles/new/", form=form_of(tablet, name="Home")).url)
    phone.goto(f"/join/{tablet.locator('.code').first.inner_text()}/")
    phone.tap("#join")
    expect(phone.locator("#members")).to_be_visible()
    phone.goto("/")
    tablet.goto("/games/together/")
    tablet.get_by_role("button", name="Ask dad").tap()
    phone.get_by_role("button", name="Allow").tap()  # it came over the socket
    expect(phone.get_by_role("button", name="Allow")).to_have_count(0)
    expect(tablet.get_by_text("Asked")).to_be_visible()
    tablet.reload()
    tablet.check("[name=here][value=dad]")
    tablet.tap("#deal")
    tablet.tap("#ready")
    expect(tablet.locator(".held")).to_have_count(5)
    phone.goto("/people/")
    phone.get_by_role("button", name="Stop that").tap()
    expect(tablet.locator("#ready")).to_contain_text("I am mum")
    expect(tablet.locator(".held")).to_have_count(0)
    tablet.tap("#ready")
    expect(tablet.locator(".held")).to_have_count(5)


def form_of(page, **fields):
    return fields | {"csrfmiddlewaretoken": page.input_value("[name=csrfmiddlewaretoken] >> nth=0")}
