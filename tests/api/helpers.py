from django.test import Client

from accounts.models import User
from games.api.services import bots, tokens


class Caller:
    def __init__(self, secret):
        self.secret = secret
        self.client = Client(
            headers={"Authorization": f"Bearer {secret}"} if secret else {},
            enforce_csrf_checks=True,
        )

    def get(self, path):
        return self.client.get(f"/api/v1/{path}")

    def post(self, path, **body):
        return self.client.post(f"/api/v1/{path}", body, "application/json")

    def answer(self, view, move=None):
        chosen = move or view["legal"][-1]
        return self.post(f"games/{view['id']}/moves", ply=view["ply"], move=chosen)

    def play_out(self, **terms):
        view = self.post("games", **terms).json()
        while view["phase"] != "over":
            view = self.answer(view).json()
        return view


def make_bot(maker, name="robo", *, offered=False):
    """Its `user` is the account."""
    caller = Caller(bots.create(user=maker, name=name))
    caller.user = User.objects.get(username=name)
    if offered:
        tokens.offer(user=maker, name=name, is_offered=True)
        caller.get("turns")
    return caller


def reader_of(member):
    return Caller(tokens.issue(user=member, name=""))


def failure(response):
    assert response["Content-Type"] == "application/json" and response.json()["message"]
    return response.status_code, response.json()["code"]
