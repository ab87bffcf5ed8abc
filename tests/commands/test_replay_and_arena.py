import json
import re
import subprocess

import pytest

from tests.positions import CASES, random_game
from tools.stack import Stack


@pytest.fixture
def manage(tmp_path):
    site = Stack(tmp_path)

    def run(*arguments, stdin=""):
        command = [*site.command, *map(str, arguments)]
        done = subprocess.run(command, input=stdin, env=site.env, capture_output=True, text=True)
        assert "Traceback" not in done.stderr and not (tmp_path / "data").exists()
        return done

    return run


def test_replay_passes_every_case_and_goes_on_after_a_bad_record(manage):
    lines = [json.dumps(case["record"]) for case in CASES]
    done = manage("replay", "-", "--json", stdin="\n".join(["{oops", *lines]))
    first, *results = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 1 and first["move"] is None and "JSON" in first["error"]
    for case, result in zip(CASES, results, strict=True):
        assert (
            result == case["position"]
            if "position" in case
            else result["move"] == case["refused_move"]
        )


def test_replay_prints_a_readable_account(manage, tmp_path):
    (tmp_path / "game.json").write_text(json.dumps(CASES[0]["record"]))
    done = manage("replay", tmp_path / "game.json")
    assert done.returncode == 0
    assert "3. seat0 played a King and woke the Peacock Queen (10)." in done.stdout


@pytest.mark.parametrize("bot", ["easy", "baseline", "hard"])
def test_a_suggestion_depends_only_on_the_view_and_the_seed(manage, bot):
    record = random_game(4, moves=4).to_json()
    deck = record["deck"].split()
    twin = record | {"deck": " ".join(deck[:45] + deck[:44:-1])}
    lines = "\n".join(map(json.dumps, [record, twin, random_game(4, moves=999).to_json()]))
    done = manage("replay", "-", "--json", "--suggest", bot, "--seed", 5, stdin=lines)
    first, second, over = map(json.loads, done.stdout.splitlines())
    assert first["suggestion"] == second["suggestion"] in first["legal"]
    assert over["suggestion"] is None


def test_the_arena_prints_shares_and_writes_records_that_replay(manage, tmp_path):
    arguments = (
        "arena",
        "easy",
        "baseline",
        "--games",
        300,
        "--seed",
        1,
        "--records",
        tmp_path / "games",
    )
    done = manage(*arguments)
    assert done.stdout == manage(*arguments).stdout
    easy, baseline = map(float, re.findall(r"([\d.]+)%  \(95% interval", done.stdout))
    assert 25 < easy < 42 and easy + baseline == pytest.approx(100)
    positions = manage("replay", tmp_path / "games", "--json").stdout.splitlines()
    assert [json.loads(line)["phase"] for line in positions] == ["over"] * 300


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ("replay missing.json", "Cannot read missing.json"),
        ("arena easy", "two to five bots"),
        ("arena easy easy --games 0", "at least 1"),
    ],
)
def test_a_mistake_gets_one_line(manage, arguments, why):
    done = manage(*arguments.split())
    assert done.returncode == 1 and why in done.stderr and done.stderr.count("\n") == 1
