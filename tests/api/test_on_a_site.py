"""The API on a real site, with real clients."""

import importlib
import json
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import count
from pathlib import Path

import pytest
import requests

from tests.sites import new_site
from tools.stack import ROOT, wait_for
from tools.visitor import Visitor, play_over_http

pytestmark = pytest.mark.stack
BIN, NUMBERS = Path(sys.executable).parent, count()


@pytest.fixture(scope="module")
def running(tmp_path_factory, request):
    with new_site(tmp_path_factory.mktemp("site"), request) as site:
        yield site.serve()


class Bot:
    def __init__(self, site):
        number = next(NUMBERS)
        self.maker, self.name = Visitor(site.url).sign_up(f"ada{number}"), f"robo{number}"
        page = self.maker.post("/settings/bots/", name=self.name).text
        self.token, self.base = re.search(r'data-token="(\w+)"', page)[1], f"{site.url}/api/v1/"
        self.env = site.env | {"SQ_TOKEN": self.token, "no_proxy": "*"}

    def call(self, path, **options):
        method, headers = "POST" if options else "GET", {"Authorization": f"Bearer {self.token}"}
        return requests.request(method, self.base + path, headers=headers, timeout=90, **options)

    def run(self, *command, cwd=None):
        return subprocess.run(
            command, env=self.env, cwd=cwd, capture_output=True, text=True, timeout=240
        )

    def fetch(self, folder, *names):
        for name in names:
            (folder / name).write_bytes(requests.get(f"{self.base}docs/{name}", timeout=60).content)


@pytest.fixture
def bot(running):
    return Bot(running)


def test_waits_hold_no_thread_and_each_ends_with_the_turn(running, bot):
    assert bot.call("turns?wait=0.2").json() == []
    with ThreadPoolExecutor(21) as pool:
        waits = [pool.submit(bot.call, "turns?wait=60") for _ in range(21)]
        (refused,) = wait(waits, return_when="FIRST_COMPLETED").done
        assert refused.result().json()["code"] == "too_many_waits"
        assert refused.result().headers["Retry-After"]
        assert bot.maker.get("/rules/").ok and sum(one.done() for one in waits) == 1
        game = bot.call("games", json={"level": "easy"}).json()
        answers = [one.result() for one in waits if one is not refused]
    assert all(one.json() == [game] and "X-Wait" not in one.headers for one in answers)


def test_revoking_a_token_ends_its_wait(running, bot):
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(bot.call, "turns?wait=60")
        wait_for(lambda: ">Connected" in re.sub(r"\s", "", bot.maker.get("/settings/bots/").text))
        bot.maker.post("/settings/bots/change/", name=bot.name, do="revoke")
        assert waiting.result(30).status_code == 401
    assert bot.token not in running.log.read_text()


def test_too_large_a_request_is_refused_in_json(bot):
    response = bot.call("games", data=b" " * 65_000)
    assert (response.status_code, response.json()["code"]) == (413, "too_large")


@pytest.mark.parametrize("program", [f"{sys.executable} bot.py", "node bot.js"])
def test_the_downloaded_connector_and_starter_play_on_the_site(running, bot, tmp_path, program):
    if program.startswith("node") and not shutil.which("node"):
        pytest.skip("Node is not installed")
    bot.fetch(tmp_path, "connect.pyz", "bot.py", "bot.js")
    done = bot.run(
        sys.executable, "-IS", "connect.pyz", running.url, program, "--games", "3", cwd=tmp_path
    )
    assert re.search(rf"{bot.name} won \d of 3 against easy", done.stdout), done.stderr
    assert len(bot.call("games").json()) == 3


def test_the_direct_starter_plays_on_the_site(running, bot, tmp_path):
    bot.fetch(tmp_path, "direct.py")
    done = bot.run(sys.executable, "direct.py", running.url, cwd=tmp_path)
    assert done.stdout.strip() in ("Won", "Lost"), done.stderr


def test_a_connected_program_plays_a_person_and_never_sees_the_token(running, bot):
    program = f'test -z "$SQ_TOKEN" && {sys.executable} {ROOT}/games/bots/starters/bot.py'
    with subprocess.Popen(
        [*running.command, "connect", running.url, program], env=bot.env
    ) as connector:
        try:
            wait_for(lambda: bot.name in bot.maker.get("/alone/").text)
            game = bot.maker.post("/bots/play/", follow=False, name=bot.name).headers["Location"]
            play_over_http(game, bot.maker)
        finally:
            connector.terminate()
    assert "missed" not in bot.maker.get(f"{game}record.json").json()


def test_the_connector_names_a_wrong_token_and_an_illegal_move(running, bot):
    command = [
        *running.command,
        "connect",
        running.url,
        "while read x; do echo fly; done",
        "--games",
        "1",
    ]
    assert "answered “fly”, which is illegal" in bot.run(*command).stderr
    bot.env["SQ_TOKEN"] = "sq_wrong"
    done = bot.run(*command)
    assert (
        done.returncode == 1
        and "SQ_TOKEN is wrong" in done.stderr
        and "sq_wrong" not in done.stderr
    )


def test_the_connector_finishes_a_game_that_a_crash_left(running, bot):
    connect = [*running.command, "connect", running.url.removeprefix("http://"), "--games=1"]
    assert "That game goes on" in bot.run(*connect, "false").stderr
    assert bot.run(*connect, f"{sys.executable} {ROOT}/games/bots/starters/bot.py").returncode == 0
    assert (len(bot.call("games").json()), bot.call("games?running=1").json()) == (2, [])


def test_a_generated_client_plays_a_whole_game(running, bot, tmp_path, monkeypatch):
    (tmp_path / "api.json").write_text(bot.call("openapi.json").text)
    (tmp_path / "config.json").write_text(json.dumps({"post_hooks": []}))
    options = (
        "--path api.json --meta none --output-path made --config config.json --fail-on-warning"
    )
    done = bot.run(BIN / "openapi-python-client", "generate", *options.split(), cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    monkeypatch.syspath_prepend(tmp_path)
    made, models = importlib.import_module("made"), importlib.import_module("made.models")
    start, move, record = (
        importlib.import_module(f"made.api.default.{name}").sync
        for name in ("start_game", "move", "record")
    )
    with made.AuthenticatedClient(
        running.url, token=bot.token, httpx_args={"trust_env": False}
    ) as client:
        view = start(client=client, body=models.Terms(bots=2))
        while view.legal:
            view = move(view.id, client=client, body=models.Move(view.ply, view.legal[-1]))
        assert view.phase == "over" and len(record(view.id, client=client).moves) == view.ply


def test_schemathesis_finds_no_failure_and_no_mismatch(running, bot, tmp_path):
    finished, playing = (bot.call("games", json={}).json()["id"] for _ in "12")
    bot.call(f"games/{finished}/resign", json={})
    ids = json.dumps([finished, playing])
    (tmp_path / "schemathesis.toml").write_text(
        f'[dictionaries.ids]\nvalues = {ids}\n[parameters]\n"query.wait" = 0\n'
        '"path.id" = { dictionary = "ids", probability = 0.7 }\n'
    )
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance,ignored_auth"
    done = bot.run(
        *(
            BIN / "schemathesis",
            "run",
            f"{bot.base}openapi.json",
            "--seed",
            "1",
            "--max-examples",
            "30",
        ),
        *("--checks", checks, "--header", f"Authorization: Bearer {bot.token}", "--no-color"),
        cwd=tmp_path,
    )
    assert done.returncode == 0, done.stdout[-6000:] + done.stderr
    assert "A request to the API failed" not in running.log.read_text()


def test_a_restart_answers_a_waiting_bot_and_logs_no_fault(running, bot):
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(bot.call, "turns?wait=60")
        wait_for(lambda: ">Connected" in re.sub(r"\s", "", bot.maker.get("/settings/bots/").text))
        running.stop()
        running.serve()
        assert waiting.result(30).json() == []
    assert "Traceback" not in running.log.read_text()
