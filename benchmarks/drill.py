"""The fault drill: games are played while everything under them is killed, frozen and filled up."""

import json
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

import psutil
import requests

from tools import faults
from tools.mail_server import MailServer
from tools.servers import Postgres, Redis, addresses
from tools.stack import Stack, wait_for
from tools.visitor import Page, Visitor, play_over_http

from . import drill_plans
from .drill_plans import Plan
from .population import sign_in_many

Acknowledged = list[tuple[str, int, str]]
HEALTH_SECONDS = 3
_AUDIT = """
import json
print(json.dumps({
    "moves": [[f"/games/{g}/", p, n] for g, p, n in Move.objects.filter(source="player").values_list("game", "ply", "notation")],
    "unfinished": Game.objects.exclude(status__in=["finished", "waiting"]).count(),
    "rated_seats": Seat.objects.filter(game__is_rated=True).count(),
    "ratings": Rating.objects.count(),
    "counted": sum(Standing.objects.values_list("rated_games", flat=True)),
}))
"""
_SPOIL = """
Move.objects.filter(game="{finished}", ply=1).update(notation="?", event="?")
Game.objects.filter(pk="{running}").update(position={{"spoilt": 1}})
"""


class Table:
    """Two people, with a bot at every other table, who keep trying whatever goes wrong."""

    def __init__(self, number: int, people: list[Visitor], urls: list[str]) -> None:
        self.people, self.urls, self.random = people, urls, Random(number)
        with_bot = number % 2
        self.game = people[0].make_game(seats=2 + with_bot, bots=with_bot, rated="on", pace="1d")
        people[1].post(f"{self.game}join/")
        self.acknowledged: Acknowledged = []
        self.names = {person: f"player{2 + 2 * number + n}" for n, person in enumerate(people)}
        self.plans: list[Plan] = []

    def play(self, calm: threading.Event, deadline: float) -> None:
        while time.monotonic() < deadline:
            with suppress(requests.RequestException):
                if any(self._take_turn(person) for person in self.people):
                    return
            calm.wait(self.random.uniform(2, 5))  # slow enough to be under way at every fault
            time.sleep(0.05)

    def _take_turn(self, person: Visitor) -> bool:
        person.url = self.random.choice(self.urls)
        page = person.table(self.game)
        if page.moves:
            self._move(person, page)
        elif page.plans and self.random.random() < 0.5:
            self._plan(person, page)
        return page.is_over

    def _plan(self, person: Visitor, page: Page) -> None:
        """It is sent again after the other's move, as by a phone that never heard the answer."""
        plan = Plan(self.game, self.names[person], page.ply, page.eager_move(self.random))
        self.plans.append(plan)
        send = partial(person.post, f"{self.game}plan/", follow=False, ply=plan.ply, move=plan.move)
        if send().status_code == 302:
            self.plans.append(plan._replace(is_acknowledged=True))
        other = next(one for one in self.people if one is not person)
        if (theirs := other.table(self.game)).moves:
            self._move(other, theirs)
        send()

    def _move(self, person: Visitor, page: Page) -> None:
        move = page.eager_move(self.random)
        if person.move(self.game, page.ply, move).status_code == 302:
            self.acknowledged.append((self.game, page.ply, move))


def drill(folder: Path, postgres: Postgres, broker: Redis, *, games: int) -> list[str]:
    """Returns what went wrong."""
    problems: list[str] = []
    with (
        MailServer() as smtp,
        Stack(folder, addresses(postgres, broker) | {"EMAIL_URL": smtp.url}) as site,
    ):
        urls = site.scale_out()
        host, _, *people = sign_in_many(site, 2 + 2 * games, mail=True)
        tables = [Table(n, people[2 * n : 2 * n + 2], urls) for n in range(games)]
        calm, deadline = threading.Event(), time.monotonic() + 600

        def moves_made() -> int:
            return sum(len(table.acknowledged) for table in tables)

        def carries_on(what: str) -> None:
            enough = moves_made() + 3
            try:
                wait_for(lambda: moves_made() >= enough)
            except TimeoutError:
                problems.append(f"No moves {what}")

        with ThreadPoolExecutor(games) as pool:
            playing = [pool.submit(table.play, calm, deadline) for table in tables]
            try:
                _break_things(site, postgres, broker, carries_on)
                problems += _freeze_things(site, postgres, broker, carries_on)
                smtp.refusing = True
                wait_for(lambda: host.post("/games/new/", seats=2, invite="player1").ok)
                wait_for(lambda: "A nudge by mail failed" in site.log.read_text(), seconds=200)
                smtp.refusing = False
            finally:
                calm.set()
        for game in playing:
            game.result()
        problems += _audit(site, [move for table in tables for move in table.acknowledged])
        problems += drill_plans.audit(site, [plan for table in tables for plan in table.plans])
        problems += _audit_mail(site, smtp)
    return problems + _trouble_one_machine(folder / "embedded")


def _break_things(
    site: Stack, postgres: Postgres, broker: Redis, carries_on: Callable[[str], None]
) -> None:
    carries_on("at the start")
    for name in ("web0", "worker0", "scheduler"):
        site.kill(name)
        carries_on(f"without {name}")
        site.start_again(name)
    postgres.stop()
    try:
        assert requests.get(f"{site.urls[1]}/healthz", timeout=60).json()["database"] == "down"
    finally:
        postgres.start()
    carries_on("after PostgreSQL came back")
    broker.flush()
    carries_on("after Redis was flushed")
    broker.stop()
    try:
        carries_on("while Redis was down")
        assert requests.get(f"{site.urls[1]}/healthz", timeout=60).json()["broker"] == "down"
    finally:
        broker.start()
    for name, process in site.processes.items():
        if process.poll() is not None:  # it was still starting when its database went away
            site.start_again(name)


def _freeze_things(
    site: Stack, postgres: Postgres, broker: Redis, carries_on: Callable[[str], None]
) -> list[str]:
    for url in site.urls:
        site.wait_until_up(url)
    with faults.frozen([psutil.Process(site.processes["worker1"].pid)]):
        carries_on("while a worker was frozen")
    with faults.worker_frozen_with_the_stats_lock(site):
        carries_on("while the holder of the stats lock was frozen")
        problems = [] if faults.stats_lock_comes_free(site) else ["The stats lock stayed held"]
    with faults.frozen(postgres.processes()):
        problems += _expect_health(site, "while PostgreSQL hung", database="down")
    carries_on("after PostgreSQL hung")
    with faults.frozen([psutil.Process(broker.process.pid)]):
        problems += _expect_health(site, "while Redis hung", database="ok", broker="down")
        carries_on("while Redis hung")
    return problems


def _trouble_one_machine(folder: Path) -> list[str]:
    """`serve` on SQLite: its disk fills up, all that it supervises freezes, and rows are spoilt."""
    with Stack(folder) as site:
        player = Visitor(site.serve().url).sign_up("ada")
        game = player.make_game("quick", bots=2, level="baseline")
        made = play_over_http(game, player, until_ply=3)
        page = wait_for(lambda: page if (page := player.table(game)).moves else None)
        with faults.full_disk(site.family()):
            problems = _expect_health(site, "on a full disk", status="down")
            if (status := player.move(game, page.ply, page.moves[0]).status_code) != 503:
                problems.append(f"A move on a full disk got {status}")
        site.wait_until_up(site.url)
        with faults.frozen(children := site.family()[1:]):
            wait_for(lambda: not any(c.is_running() for c in children), what="replacements")
        site.wait_until_up(site.url)
        made += play_over_http(game, player)
        logged = player.get(f"{game}record.json").json()["moves"]
        if any(logged[ply] != move for ply, move in made):
            problems.append("A move was lost on one machine")
        return problems + _spoil_rows(site, player, game)


def _spoil_rows(site: Stack, player: Visitor, finished: str) -> list[str]:
    """One row of a finished game and one of a running game turn to rubbish."""
    sound, running = (player.make_game("quick", bots=1, level="easy") for _ in range(2))
    play_over_http(sound, player)
    site.python(_SPOIL.format(finished=finished.split("/")[2], running=running.split("/")[2]))
    exported, rebuilt = player.get("/export/games.jsonl"), site.manage("rebuild", check=False)
    checks = {
        "A damaged game broke an export": len(exported.text.splitlines()) == 1,
        "rebuild did not name a damaged game": f"{finished.split('/')[2]}: skip" in rebuilt.stdout,
        "A damaged game broke the inbox": player.get("/").ok,
        "A damaged game held its player": player.post(f"{running}resign/", follow=False).ok,
    }
    return [problem for problem, holds in checks.items() if not holds]


def _expect_health(site: Stack, when: str, **expected: str) -> list[str]:
    try:
        report = requests.get(f"{site.url}/healthz", timeout=HEALTH_SECONDS).json()
    except requests.Timeout:
        return [f"/healthz did not answer {when}"]
    return [] if expected.items() <= report.items() else [f"/healthz said {report} {when}"]


def _audit(site: Stack, acknowledged: Acknowledged) -> list[str]:
    found = json.loads(site.python(_AUDIT))
    logged = [tuple(move) for move in found["moves"]]
    verified = site.manage("verify", check=False)
    checks = {
        "A move is not in the log exactly once": all(
            logged.count(move) == 1 for move in acknowledged
        ),
        f"{found['unfinished']} games did not finish": not found["unfinished"],
        "A rating was not applied exactly once": 0
        < found["rated_seats"]
        == found["ratings"]
        == found["counted"],
        verified.stdout: verified.returncode == 0,
    }
    return [problem for problem, holds in checks.items() if not holds]


def _audit_mail(site: Stack, smtp: MailServer) -> list[str]:
    """The refused invitation, and the news of each ending, must arrive once."""
    expected = int(
        site.python(
            "from games.play.models import Seat; print(Seat.objects.exclude(user=None).exclude(finished_at=None).count())"
        )
    )

    def arrived(words: str) -> int:
        return sum(mail.get_body(["plain"]).get_content().count(words) for mail in smtp.mails)

    with suppress(TimeoutError):
        wait_for(lambda: arrived("invites you") and arrived("is over") >= expected, seconds=240)
    counts = arrived("invites you"), arrived("is over")
    return (
        []
        if counts == (1, expected)
        else [f"Invitations and endings by mail: {counts}, not (1, {expected})"]
    )
