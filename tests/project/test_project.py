import ast
import doctest
import json
import logging
import re
import sys

import pytest
import yaml
from django.core.management import call_command, get_commands

from accounts.avatars import AVATARS
from games.engine import Queen
from sleepingqueens.runtime import settings_file
from sleepingqueens.runtime.logs import JsonFormatter
from tools.art import sprite
from tools.stack import ROOT, Stack


def test_no_migration_is_missing(db):
    call_command("makemigrations", "--check", "--dry-run")


def test_the_engine_uses_only_the_standard_library():
    for path in (ROOT / "games/engine").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            names += [node.module] if isinstance(node, ast.ImportFrom) and not node.level else []
            outside = {name.split(".")[0] for name in names if not name.startswith("games.engine")}
            assert outside <= sys.stdlib_module_names, path


def test_the_sprite_is_current_and_has_every_avatar():
    assert (sprite.STATIC / "art.svg").read_text() == sprite.sprite(), "run make art"
    assert AVATARS.keys() | set(Queen) <= sprite.CARDS.keys()


def test_the_deployment_check_is_clean_behind_https(tmp_path):
    site = Stack(tmp_path, {"SQ_BASE_URL": "https://queens.example.org"})
    assert "no issues" in site.manage("check", "--deploy", "--fail-level", "WARNING").stdout


def test_the_compose_file_runs_commands_that_exist():
    services = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
    commands = {service["command"][0] for service in services.values() if "build" in service}
    assert commands == {"migrate", "web", "worker", "scheduler"} <= get_commands().keys()
    assert all(
        set(service.get("depends_on", {})) <= services.keys() for service in services.values()
    )


def test_a_familys_compose_file_is_closed_and_puts_caddy_before_the_images_port():
    site, caddy = yaml.safe_load((ROOT / "compose.family.yaml").read_text())["services"].values()
    assert site["environment"].keys() - set(settings_file.NAMES) == {"RCLONE_CONFIG"}
    assert "invited" in site["environment"]["SQ_SIGNUP"] and "ports" not in site
    port = re.search(r"EXPOSE (\d+)", (ROOT / "Dockerfile").read_text())[1]
    assert caddy["command"][-1] == f"site:{port}"


def test_every_setting_is_documented_and_forwarded_by_the_compose_file():
    sources = "".join(path.read_text() for path in (ROOT / "sleepingqueens").rglob("*.py"))
    read = set(re.findall(r'"(SQ_\w+|[A-Z]+_URL)"', sources)) - {
        "SQ_SUPERVISED",
        "SQ_INSTALLED",
        "SQ_SETTINGS_AS_READ",
    }
    documented = re.findall(r"^\| `([A-Z_]+)` \|", (ROOT / "docs/operating.md").read_text(), re.M)
    assert read == set(documented) == {"SQ_SETTINGS", *settings_file.NAMES}
    site = yaml.safe_load((ROOT / "compose.yaml").read_text())["x-site"]
    assert read - site["environment"].keys() == {"SQ_DATA_DIR", "SQ_SETTINGS"}  # no use there
    assert "data:/data" in site["volumes"] and "$" not in site["environment"]["DATABASE_URL"]


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("Cannot connect to redis://:hunter2@cache:6379/0", "hunter2"),
        ("Error: /accounts/password/reset/key/1-abc123/", "abc123"),
        ("Error: /accounts/signup/owner/abc123/", "abc123"),
        ("Error: /unsubscribe/7.abc123/", "abc123"),
        ("Error: /games/0123456789abcdef0123/move/", "0123456789abcdef0123"),
        (f"Error: /api/v1/games/sq_{'ab12' * 12}", "ab12"),
        ("Refused: gran@example.org", "gran"),
    ],
)
def test_a_log_line_is_json_with_no_secret(text, secret):
    line = JsonFormatter().format(logging.makeLogRecord({"msg": text, "levelname": "ERROR"}))
    assert json.loads(line)["level"] == "error" and secret not in line


@pytest.mark.parametrize("page", ["contributing.md", "records.md"])
def test_the_example_in_the_docs_runs(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    results = doctest.testfile(str(ROOT / "docs" / page), module_relative=False)
    assert results.attempted > 2 and not results.failed
