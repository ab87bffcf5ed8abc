from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.owner import checks
from games.owner.checks.verdicts import State
from games.owner.forms import TestMailForm
from games.owner.services import owning
from sleepingqueens.runtime import mail_folder
from sleepingqueens.runtime.processes import identity, startup

MARKS = {
    State.WORKS: "ok",
    State.FAILS: "FAILED",
    State.OFF: "not set up",
    State.UNTRIED: "not yet",
}


class Command(BaseCommand):
    help = "Say whether each part of the site works, and what to do if not."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--mail-to", metavar="ADDRESS", help="send a test mail there first")

    def handle(self, *, mail_to: str | None, **options: Any) -> None:
        self.stdout.write(identity.site_in_words())
        startup.require_migrated_database()
        failed = ["the test mail"] if mail_to and not self._test_mail(mail_to) else []
        for name, verdict in checks.make_all():
            title, detail = (
                checks.CHECKS[name].title,
                verdict.detail and f"(Cause: {verdict.detail})",
            )
            words = " ".join(filter(None, (verdict.says, verdict.advice, verdict.to_type, detail)))
            self.stdout.write(f"{MARKS[verdict.state]:<11} {title}: {words}")
            failed += [str(title)] * (verdict.state == State.FAILS)
        if failed:
            raise CommandError(f"Not working: {', '.join(failed)}.")

    def _test_mail(self, address: str) -> bool:
        form = TestMailForm({"address": address})
        if not form.is_valid():
            raise CommandError("--mail-to must be one e-mail address.")
        if mail_folder.is_in_use():
            raise CommandError("No test can be sent, because EMAIL_URL is not set.")
        refusal = owning.send_test(form.cleaned_data["address"])
        said = f"It did not leave ({refusal})" if refusal else f"It is on its way to {address}."
        self.stdout.write(f"{MARKS[State.FAILS if refusal else State.WORKS]:<11} Test mail: {said}")
        return not refusal
