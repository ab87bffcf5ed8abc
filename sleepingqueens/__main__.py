"""`manage.py` and the installed `sleepingqueens` command."""

import gc
import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands
from django.db import OperationalError

from sleepingqueens.runtime.processes import identity

_FOR_THE_MACHINE = ("setup", "upgrade")
_OF_NO_SITE = ("replay", "arena", "connect", "puzzles", "makemessages", "compilemessages")
_RUN_FOR_GOOD = ("web", "worker", "scheduler")
_NAME_IT_THEMSELVES = ("serve", "doctor", *_RUN_FOR_GOOD)


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sleepingqueens.settings")
    # Small matrices only: a pool of BLAS threads in every process would be waste.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.umask(0o077)  # the database, the mail and the backups are for this user alone
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    if command not in _RUN_FOR_GOOD:
        gc.set_threshold(100_000)  # or a fifth of a start goes on collections
    try:
        django.setup()
        _prepare_for(command)
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(f"Error: {error}")
    except OperationalError as error:
        sys.exit(f"Error: cannot use the database: {str(error).splitlines()[0]}")
    except BrokenPipeError:  # as in `replay … | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)


def _prepare_for(command: str) -> None:
    is_a_question = {"-h", "--help"} & set(sys.argv) or command not in get_commands()
    if is_a_question or command in (*_FOR_THE_MACHINE, *_OF_NO_SITE):
        return
    identity.become_the_sites_user()
    if command not in _NAME_IT_THEMSELVES:
        print(identity.site_in_words(), file=sys.stderr)


if __name__ == "__main__":
    main()
