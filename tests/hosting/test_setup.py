"""`setup` under a prefix, and the checks that it makes on a real server."""

import json
import os
import re
import shutil
import socket
import subprocess
from ipaddress import ip_address
from types import SimpleNamespace

import psutil
import pytest
from django.core.management import CommandError, call_command

from sleepingqueens.runtime import settings_file
from sleepingqueens.runtime.hosting import caddy, preflight, questions, releases, service, upgrading
from sleepingqueens.runtime.hosting.machine import Machine
from sleepingqueens.runtime.management.commands import upgrade
from tests.commands.test_data import RELEASES
from tests.sites import empty_database
from tools.release_fixtures import FIGURES
from tools.stack import Stack

OTHER_SITE = 'blog.test {\n\trespond "mine"\n}'
needs_caddy = pytest.mark.skipif(not shutil.which("caddy"), reason="Caddy is not installed")


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path / "a root")


def setup(machine, *flags, typed=""):
    """From a clone that has a site of its own, which must stay out of it."""
    clone = Stack(machine.prefix.parent / "clone", {"EMAIL_URL": "smtp://the-clones.test"})
    done = subprocess.run(
        [*clone.command, "setup", *machine.prefix_flags, *flags],
        env=clone.env,
        cwd=clone.folder,
        input=typed,
        capture_output=True,
        text=True,
    )
    assert "Traceback" not in done.stderr and list(clone.folder.iterdir()) == []
    return done


def written(machine):
    files = machine.settings, machine.unit, machine.command, machine.caddy_site, machine.caddyfile
    return [file.read_text() for file in files]


@needs_caddy
@pytest.mark.stack
def test_it_writes_what_systemd_and_caddy_accept_and_a_second_run_changes_nothing(machine):
    machine.data.mkdir(parents=True, mode=0o700)
    shutil.copy(empty_database(), machine.data)
    machine.caddyfile.parent.mkdir(parents=True)
    machine.caddyfile.write_text(OTHER_SITE)
    typed = "\nmail.test:465\nme@mail.test\np@ss/'w#rd\\\n\ncloud:queens\n\n"
    done = setup(machine, "--domain", "https://Queens.test/", typed=typed)
    assert re.search(r"https://queens.test/accounts/signup/owner/\w+/", done.stdout), done.stderr
    assert settings_file.read(machine.settings) == {
        "SQ_DATA_DIR": str(machine.data),
        "SQ_BASE_URL": "https://queens.test",
        "SQ_SIGNUP": "invited",
        "EMAIL_URL": "smtp+ssl://me%40mail.test:p%40ss%2F%27w%23rd%5C@mail.test:465",
        "SQ_MAIL_FROM": "me@mail.test",
        "SQ_BACKUP_COPY": "cloud:queens",
    }
    assert machine.settings.stat().st_mode & 0o007 == machine.data.stat().st_mode & 0o077 == 0

    verify = subprocess.run(["systemd-analyze", "verify", machine.unit], capture_output=True)
    assert (verify.returncode, verify.stderr) == (0, b"")
    exposure = ["systemd-analyze", "security", "--offline=yes", "--threshold=20", machine.unit]
    subprocess.run(exposure, check=True, capture_output=True)
    adapted = subprocess.check_output(["caddy", "adapt", "--config", machine.caddyfile], text=True)
    assert sorted(re.findall(r'"host":\["(.*?)"', adapted)) == ["blog.test", "queens.test"]
    assert machine.caddyfile.read_text().startswith(OTHER_SITE)

    with machine.settings.open("a") as file:
        file.write("# mine\nSQ_BOT_DELAY=2\n")
    before = written(machine)
    for flags, typed in ((["--no-input"], ""), (["--domain", "queens.test"], "\n" * 9)):
        assert setup(machine, *flags, typed=typed).returncode == 0 and written(machine) == before
    setup(machine, "--no-input", "--signup", "open", "--mail", "none")
    changed = settings_file.read(machine.settings)
    assert [changed[name] for name in ("SQ_SIGNUP", "EMAIL_URL", "SQ_BOT_DELAY")] == [
        "open",
        "",
        "2",
    ]


@pytest.mark.stack
def test_it_brings_a_released_backup_once_and_says_how_guests_carry_on(machine, tmp_path):
    flags = "--domain", "queens.test", "--no-input", "--backup"
    assert "A guest needs a link" in setup(machine, *flags, RELEASES[-1] / "backup.gz").stdout
    assert "was not loaded" in setup(machine, *flags, RELEASES[0] / "backup.gz").stdout
    site = Stack(tmp_path / "anywhere", command=[str(machine.command)])
    site.env = {"PATH": os.defpath}
    expected = json.loads((RELEASES[-1] / "expected.json").read_text())
    assert site.python(FIGURES) == expected["figures"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ([], "Say the site's name"),
        (["--domain", "queens.test", "--mail", "mail.test"], "EMAIL_URL must be"),
        (["--domain", "queens.test", "--copy-backups-to", "copies"], "SQ_BACKUP_COPY must be"),
        (["--domain", "queens.test", "--copy-backups-to", "/a\nUser=root"], "one line"),
        (["--domain", "queens.test", "--backup", __file__], "not a backup"),
        (["--domain", "queens.test", "--backup", "nowhere.gz"], "Cannot read nowhere.gz"),
    ],
)
def test_a_wrong_answer_is_named_before_anything_is_written(machine, flags, said):
    done = setup(machine, "--no-input", *flags)
    assert done.returncode == 1 and said in done.stderr and not machine.prefix.exists()


@pytest.mark.parametrize(
    "domain",
    ["", "a b.test", "queens.test:8443", "queens.test/play", "*.test", "127.0.0.1", "a{\n}"],
)
def test_what_is_no_name_never_reaches_caddys_file(monkeypatch, domain):
    monkeypatch.setattr(os, "environ", {})
    with pytest.raises(CommandError, match="must be a name"):
        questions.address_for(domain)


def test_a_mistyped_answer_is_asked_for_again(monkeypatch, capsys):
    typed = iter(
        ["maybe", "Yes", "dad@family.test", "No", "copies", "D:\\Copies", "/mnt/disk/queens"]
    )
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr("builtins.input", lambda question: next(typed))
    names = "SQ_SIGNUP", "EMAIL_URL", "SQ_MAIL_FROM", "SQ_BACKUP_COPY"
    answers = questions.Interview({}, dict.fromkeys(names), may_ask=True).answers()
    assert list(answers.values()) == ["open", "", "", "/mnt/disk/queens"]
    said = capsys.readouterr().out
    assert all(hint in said for hint in ("yes or no", "SMTP", "must be a folder", "/mnt/d"))


@pytest.mark.parametrize("last", ["no", "'site.gz'"])
def test_a_mistyped_backup_is_asked_for_again(monkeypatch, last):
    typed = iter(["sit.gz", last])
    monkeypatch.setattr("builtins.input", lambda question: next(typed))
    interview = questions.Interview({}, {}, may_ask=True)
    found = interview.backup(lambda file: "" if file.name == "site.gz" else "No such file")
    assert (found and found.name) == (None if last == "no" else "site.gz")


@needs_caddy
def test_a_name_that_caddy_serves_already_is_refused_and_a_pattern_imports_ours_once(machine):
    machine.caddyfile.parent.mkdir(parents=True)
    machine.caddyfile.write_text(main := f"import *.caddy\n{OTHER_SITE}\n")
    assert "already has a site at blog.test" in "".join(caddy.problems(machine, "blog.test"))
    caddy.add_site(machine, "queens.test", 8321)
    assert machine.caddyfile.read_text() == main and not list(
        caddy.problems(machine, "queens.test")
    )
    machine.caddyfile.write_text("blog.test {\n\tnonsense\n}\n")
    assert "Mend that first" in "".join(caddy.problems(machine, "queens.test"))


def test_caddys_files_are_put_back_if_it_will_not_reload(machine, monkeypatch):
    def refuse(*command):
        raise CommandError("Job for caddy.service failed")

    machine.caddyfile.parent.mkdir(parents=True)
    machine.caddyfile.write_text(OTHER_SITE)
    machine.is_live = True
    monkeypatch.setattr(caddy, "run", refuse)
    with pytest.raises(CommandError, match="as they were"):
        caddy.add_site(machine, "queens.test", 8321)
    assert machine.caddyfile.read_text() == OTHER_SITE and not machine.caddy_site.exists()


# Nothing is sent to these: the look-up is a stand-in, and they are only compared.
OURS, THEIRS, THEIRS_6 = "11.0.0.1", "11.0.0.2", "2a00::2"


@pytest.mark.parametrize(
    ("own", "found", "said"),
    [
        (OURS, [OURS], None),
        ("10.0.0.1", [THEIRS], None),  # behind the host's router
        (OURS, ["127.0.1.1"], None),  # the server's own name, in /etc/hosts
        (OURS, [], f"give it an A record for {OURS}"),
        ("2a00::1", [], "give it an A record for this server’s address"),
        (OURS, [THEIRS], f"change its A record to {OURS}"),
        (OURS, [OURS, THEIRS_6], "remove its AAAA record"),
    ],
)
def test_the_name_must_lead_to_this_server(monkeypatch, own, found, said):
    def look_up(name, port):
        if not found:
            raise socket.gaierror
        return [(0, 0, 0, "", (address, port)) for address in found]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    monkeypatch.setattr(preflight, "own_addresses", lambda: {ip_address(own)})
    problems = list(preflight.with_the_name("queens.test"))
    assert [said in problem for problem in problems] == [True] * bool(said)


def test_a_program_that_holds_one_of_caddys_ports_is_named():
    with socket.create_server(("127.0.0.1", 0)) as held:
        port = held.getsockname()[1]
        assert re.match(
            rf"Caddy needs port {port}, and \S+ has", *preflight.with_the_ports((port,))
        )


def test_a_missing_caddy_says_how_to_get_it(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "sudo apt install caddy" in "".join(preflight.with_the_system())


@pytest.mark.parametrize(
    ("place", "said"),
    [
        ("/home/me/copies", "kept out"),
        ("/mnt/unplugged/queens", "Mount that"),
        ("/usr", "other things"),
    ],
)
def test_a_folder_for_copies_must_be_one_that_the_site_can_be_given(place, said):
    assert said in "".join(preflight.with_the_copy(place))


@pytest.mark.parametrize(
    ("free", "steps"), [(10**9, ["install"]), (10**8, ["stop", "install", "start"])]
)
def test_a_small_server_stops_its_site_to_install_and_starts_it_whatever_happens(
    machine, monkeypatch, free, steps
):
    def install(*source):
        done.append("install")
        raise CommandError("The network is away")

    done, machine.is_live = [], True
    (machine.programs / "releases/first").mkdir(parents=True)
    releases.link(machine, "current", machine.programs / "releases/first")
    for module, name in ((service, "run"), (upgrading, "attempt")):
        monkeypatch.setattr(module, name, lambda systemctl, action, unit: done.append(action))
    monkeypatch.setattr(upgrade, "Machine", lambda prefix: machine)
    monkeypatch.setattr(upgrade, "os", SimpleNamespace(geteuid=lambda: 0, umask=lambda mask: 0))
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=free))
    monkeypatch.setattr(releases, "install", install)
    with pytest.raises(CommandError, match="network"):
        call_command("upgrade", source="anywhere")
    assert done == steps
