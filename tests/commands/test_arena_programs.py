"""`arena run:COMMAND`, with programs that behave and programs that do not."""

import csv
import io
import json
import shutil
import signal
import subprocess
import sys

import psutil
import pytest
from django.core.management import CommandError, call_command

from games.bots.outside import program
from games.engine import load_records
from tools.stack import ROOT, wait_for

STARTERS = ROOT / "games/bots/starters"


@pytest.fixture(autouse=True)
def own_signals(monkeypatch):
    monkeypatch.setattr("games.management.commands.arena.stop_on_signals", lambda: None)


def run(*arguments):
    out = io.StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=io.StringIO())
    return out.getvalue()


def python(folder, code):
    (folder / "bot.py").write_text(f"import json, os, subprocess, sys, time\n{code}\n")
    return f"run:{sys.executable} {folder / 'bot.py'}"


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(("runner", "name"), [(sys.executable, "bot.py"), ("node", "bot.js")])
def test_a_starter_of_about_twenty_lines_plays_itself_and_pip(tmp_path, runner, name):
    if not shutil.which(runner):
        pytest.skip("Node is not installed")
    assert len((STARTERS / name).read_text().splitlines()) <= 20
    entrant, records = f"run:{runner} {STARTERS / name}", tmp_path / "games.jsonl"
    said = run("arena", entrant, entrant, "easy", "--games", 6, "--records", records)
    assert said.count(entrant) == 2
    assert [bool(record.replay()[0].winners) for record in load_records(records)] == [True] * 6


def test_a_program_gets_its_own_seats_view_and_hears_of_each_end(tmp_path):
    entrant = python(
        tmp_path,
        f"""
with open({str(tmp_path / "lines")!r}, "w") as kept:
    for line in sys.stdin:
        kept.write(line)
        legal = json.loads(line)["legal"]
        print(json.dumps(legal[0].upper()) + "\\r" if legal else "")""",
    )
    run("arena", entrant, "baseline", "--games", 2, "--records", tmp_path / "games")
    lines = [json.loads(line) for line in (tmp_path / "lines").read_text().splitlines()]
    for number, record in enumerate(load_records(tmp_path / "games")):
        *asked, last = [line for line in lines if line["id"] == f"0:{number}"]
        steps = list(record.steps())
        for line in asked:
            assert line["seat"] == line["to_move"] == number
            assert line["hand"] == sorted(map(str, steps[line["ply"]].before.hands[number]))
        assert (last["phase"], last["winners"]) == ("over", list(steps[-1].after.winners))


@pytest.mark.parametrize(
    ("misdeed", "named"),
    [
        ("time.sleep(600)", "was too slow"),
        ("1 / 0", "ended early, with exit status 1"),
        ("while True: print('x' * 999, end='')", "flooded its output"),
        ("while True: print()", "flooded its output"),
        ("while True: print('x' * 999, file=sys.stderr)", "flooded standard error"),
        ("os.write(1, b'thinking\\njester\\n'); time.sleep(600)", "more than one line"),
        ("os.write(1, b'king 99\\x1b\\xff\\n'); time.sleep(600)", "which is illegal"),
    ],
)
def test_a_fault_is_named_with_its_position_and_leaves_no_process(
    tmp_path, monkeypatch, capfd, misdeed, named
):
    monkeypatch.setattr(program, "SECONDS_TO_START", 0 if "slow" in named else 60)
    entrant = python(
        tmp_path,
        f"""
child = subprocess.Popen(["sh", "-c", "trap '' TERM; sleep 600"])
print(os.getpid(), child.pid, file=open({str(tmp_path / "pids")!r}, "w"), flush=True)
input()
{misdeed}""",
    )
    with pytest.raises(CommandError, match=named) as caught:
        run("arena", "easy", entrant, "--seconds", 2)
    said = str(caught.value)
    assert (
        said.startswith(entrant)
        and "\x1b" not in said
        and json.loads(said.splitlines()[-1])["legal"]
    )
    wait_for(lambda: all(is_gone(int(pid)) for pid in (tmp_path / "pids").read_text().split()))


def test_a_program_that_cannot_take_a_games_last_line_is_told_so(tmp_path):
    entrant = python(tmp_path, "for line in sys.stdin: print(json.loads(line)['legal'][0])")
    with pytest.raises(CommandError, match="ended a game, and so had no legal moves"):
        run("arena", entrant, "easy")


def test_a_command_that_does_not_exist_is_named(capfd):
    with pytest.raises(CommandError, match="run:no-such-bot ended early, with exit status 127"):
        run("arena", "run:no-such-bot", "easy")
    assert "not found" in capfd.readouterr().err


@pytest.mark.slow
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_stopping_the_arena_stops_its_programs(tmp_path, ending):
    entrant = python(tmp_path, "print(os.getpid(), file=sys.stderr); time.sleep(600)")
    command = [sys.executable, ROOT / "manage.py", "arena", entrant, "easy"]
    usual = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731  (a background job ignores it)
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=usual) as arena:
        pid = int(arena.stderr.readline())
        arena.send_signal(ending)
    wait_for(lambda: is_gone(pid))


def test_replay_gives_a_row_for_each_move(tmp_path):
    run("arena", "easy", "baseline", "--games", 2, "--records", tmp_path / "games")
    rows = list(
        csv.DictReader(io.StringIO(run("replay", tmp_path / "games", "--csv").lstrip("\ufeff")))
    )
    records = list(load_records(tmp_path / "games"))
    assert [row["move"] for row in rows] == [
        str(move) for record in records for move in record.moves
    ]
    state, first = records[1].replay()[0], rows[len(records[0].moves)]
    assert (first["game"], first["ply"], first["player"]) == ("2", "0", "baseline")
    assert first["hand"].split() == [str(card) for card in records[1].start().hands[0]]
    assert {int(row["seat"]) for row in rows if row["game"] == "2" and row["rank"] == "1"} == {
        *state.winners
    }
