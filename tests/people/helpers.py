"""What people do in their browsers."""

import re

from django.db.models import ForeignObjectRel

from accounts.guests import make_guest
from accounts.models import User
from games.circles.services import keeping
from tests.circles.helpers import at, kids_of, make_circle, member
from tests.helpers import browser, client_of, user_of
from tools.visitor import PASSWORD


def now(user):
    return User.objects.get(pk=user.pk)


def browser_of(user):
    client = client_of(user)
    client.get("/")
    return client


def sign_in(client, user):
    return client.post(
        "/accounts/login/", {"login": user.username, "password": PASSWORD}, follow=True
    )


def merge(guest, user):
    client = browser_of(guest)
    sign_in(client, user)
    client.post("/bring-along/")
    return client


def link_in(response):
    return re.search(r'id="link" readonly value="https?://[^/]+([^"]+)"', response.text)[1]


def hand_over_link(circle, keeper, child):
    page = at(circle, f"children/{member(circle, child).pk}/")
    return link_in(client_of(keeper).post(page, {"do": "hand_over"}))


def own_sign_in(owner, person):
    """Returns the person's new browser."""
    phone = browser()
    phone.post(link_in(client_of(owner).post(f"/people/{person.username}/sign-in/")))
    assert user_of(phone) == person
    return phone


def a_class(keeper, *adults):
    """Returns the circle, and its children Mina and Otto."""
    circle = make_circle(keeper, *adults, kids=["Mina", "Otto"])
    return circle, *(kid.user for kid in kids_of(circle))


def remove(circle, keeper, user):
    keeping.remove(circle_id=circle.id, user=keeper, member_id=member(circle, user).pk)


def agree(person, owner, by=None):
    client_of(owner).post(f"/people/{person.username}/ask/")
    client_of(by or person).post(f"/people/{person.username}/allow/", {"owner": owner.username})


def links_to_a_player():
    fields = User._meta.get_fields(include_hidden=True)
    return {(f.related_model, f.field.name) for f in fields if isinstance(f, ForeignObjectRel)}


def a_guest(nickname="Jo"):
    return make_guest(nickname=nickname)
