"""Plays one game against Pip, with no connector: python3 direct.py https://queens.example.org"""

import json
import os
import random
import sys
from typing import Any
from urllib.request import Request, urlopen


def call(path: str, body: object = None) -> Any:
    headers = {"Authorization": f"Bearer {os.environ['SQ_TOKEN']}"}
    data = None if body is None else json.dumps(body).encode()
    return json.load(urlopen(Request(f"{sys.argv[1].rstrip('/')}/api/v1/{path}", data, headers)))


view = call("games", {"level": "easy"})
while view["phase"] != "over":
    if view["legal"]:
        move = random.choice(view["legal"])
        view = call(f"games/{view['id']}/moves", {"ply": view["ply"], "move": move})
    else:
        view = call(f"games/{view['id']}?wait=30")
print("Won" if view["seat"] in view["winners"] else "Lost")
