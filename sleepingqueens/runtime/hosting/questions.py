"""What `setup` asks. A flag answers its question, and Enter keeps the answer from last time."""

import getpass
import os
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError

from sleepingqueens.runtime import environment, service_urls

NONE = "none"
_READERS: dict[str, Callable[[], object]] = {
    "SQ_SIGNUP": lambda: environment.choice("SQ_SIGNUP", "open", "invited"),
    "EMAIL_URL": service_urls.email,
    "SQ_MAIL_FROM": lambda: service_urls.mail_sender(""),
    "SQ_BACKUP_COPY": lambda: environment.backup_place("SQ_BACKUP_COPY"),
}


def address_for(domain: str) -> str:
    """A name may be pasted as a browser shows it."""
    os.environ["SQ_BASE_URL"] = f"https://{domain.strip().rpartition('://')[2]}"
    try:
        address = environment.base_url()
    except ImproperlyConfigured:
        address = ""
    host = urlsplit(address).netloc
    if not host or ":" in host or "_" in host or host.replace(".", "").isdecimal():
        raise CommandError("--domain must be a name like queens.example.org, with no port or path.")
    return address


@dataclass
class Interview:
    had: dict[str, str]  # the settings from last time
    flags: dict[str, str | None]
    may_ask: bool
    problem_with_copies: Callable[[str], str] = lambda place: ""

    def answers(self) -> dict[str, str]:
        found = {"SQ_SIGNUP": self._settle("SQ_SIGNUP", self._signup, "invited")}
        found["EMAIL_URL"] = mail = self._settle("EMAIL_URL", self._mail)
        login = unquote(urlsplit(environment.with_quoted_password(mail)).username or "")
        sender = self._simply("Which address does the mail come from?") if mail else str
        found["SQ_MAIL_FROM"] = self._settle("SQ_MAIL_FROM", sender, login * ("@" in login))
        where = "Where should backups be copied: a folder on another disk, or an rclone remote?"
        found["SQ_BACKUP_COPY"] = self._settle("SQ_BACKUP_COPY", self._simply(where))
        if found["SQ_BACKUP_COPY"]:
            found["SQ_BACKUP_COPY"] = environment.backup_place("SQ_BACKUP_COPY")
        return found

    def backup(self, problem_with: Callable[[Path], str]) -> Path | None:
        question = "To bring an old site's players here, which backup file?"
        while named := self.ask(question):
            if not (problem := problem_with(file := Path(named.strip("'\"")).expanduser())):
                return file
            print(problem)
        return None

    def ask(self, question: str, default: str = "") -> str:
        if not self.may_ask:
            return default
        try:
            answer = input(f"{question} [{default or NONE}] ").strip() or default
        except EOFError:  # nobody is there
            print()
            self.may_ask, answer = False, default
        return "" if answer.lower() in (NONE, "no", "n") else answer

    def agrees(self, question: str, *, default: bool) -> bool:
        while True:
            answer = self.ask(f"{question} (yes or no)", "yes" if default else "no").lower()
            if answer in ("y", "yes", "", "no"):
                return answer.startswith("y")
            print("Please type yes or no.")

    def _settle(self, name: str, ask: Callable[[str], str], default: str = "") -> str:
        """Each answer is read as the site will read it. A wrong one is asked for again."""
        flag, default = self.flags[name], self.had.get(name) or default
        while True:
            try:
                value = (
                    ask(default) if flag is None else "" if flag.lower() == NONE else flag.strip()
                )
                if not value.isprintable():
                    raise ImproperlyConfigured(f"{name} must be one line of text.")
                os.environ[name] = value
                read = _READERS[name]()
                if name == "SQ_BACKUP_COPY" and (problem := self.problem_with_copies(str(read))):
                    raise ImproperlyConfigured(problem)
            except ImproperlyConfigured as error:
                if flag is not None or not self.may_ask:
                    raise CommandError(error) from None
                print(error)
            else:
                return value

    def _simply(self, question: str) -> Callable[[str], str]:
        return lambda default: self.ask(question, default)

    def _signup(self, default: str) -> str:
        question = "May strangers play here, with no invitation?"
        return "open" if self.agrees(question, default=default.lower() == "open") else "invited"

    def _mail(self, default: str) -> str:
        old = urlsplit(environment.with_quoted_password(default))
        known = old.netloc.rpartition("@")[2]
        question = "Which mail server sends the reminders, like smtp.example.org:587?"
        server = self.ask(question, known)
        if not self.may_ask:
            return default
        if not server or "://" in server:
            return server
        if not re.fullmatch(r"(localhost|[\w-]+(\.[\w-]+)+)(:\d+)?", server):
            raise ImproperlyConfigured(
                "That is no server's name. Your mail provider calls it SMTP."
            )
        if server == known and not self.agrees("Change its name and password?", default=False):
            return default
        scheme = "smtp+ssl" if server.endswith(":465") else "smtp+tls"
        name = self.ask("Your user name there?", unquote(old.username or ""))
        if not name:
            return f"smtp://{server}"
        hidden = getpass.getpass if sys.stdin.isatty() else self.ask
        password = hidden("Its password (it does not show as you type)? ")
        return f"{scheme}://{quote(name, safe='')}:{quote(password, safe='')}@{server}"
