"""Where backups are kept: in a folder, or on an rclone remote."""

import json
import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings

from sleepingqueens.runtime.failures import Failure

RESERVE = 200_000_000  # bytes that backups leave free, for the site and the machine
_NO_SUCH_FOLDER = 3  # rclone's exit status


@dataclass
class Folder:
    """It is never made here: a missing one is a drive that is not plugged in."""

    path: Path

    def sizes(self) -> dict[str, int]:
        with self._using():
            return {file.name: file.stat().st_size for file in self._files(".gz")}

    def put(self, file: Path) -> None:
        draft = self.path / f".{file.name}.part"
        with self._using():
            for left_by_a_crash in self._files(f"{file.name[file.name.rindex('-') :]}.part"):
                left_by_a_crash.unlink()
            if shutil.disk_usage(self.path).free < file.stat().st_size + RESERVE:
                raise Failure("no_room", self.path)
            with file.open("rb") as source, draft.open("wb") as copy:
                shutil.copyfileobj(source, copy)
                copy.flush()
                os.fsync(copy)
            draft.replace(self.path / file.name)

    def remove(self, name: str) -> None:
        with self._using():
            (self.path / name).unlink(missing_ok=True)

    def shares_the_sites_disk(self) -> bool:
        return (
            settings.DATA_DIR.is_dir()
            and self.path.stat().st_dev == settings.DATA_DIR.stat().st_dev
        )

    def _files(self, ending: str) -> list[Path]:
        return [file for file in self.path.iterdir() if file.name.endswith(ending)]

    @contextmanager
    def _using(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise Failure("folder", f"{self.path}: {error.strerror}") from error


@dataclass
class Remote:
    address: str

    def sizes(self) -> dict[str, int]:
        brief = "--retries=1", "--low-level-retries=1"  # a page may be waiting
        listed = _rclone("lsjson", "--files-only", *brief, "--", self.address, seconds=20)
        return {entry["Name"]: entry["Size"] for entry in json.loads(listed or "[]")}

    def put(self, file: Path) -> None:
        _rclone("copyto", "--", str(file), self._of(file.name), seconds=4 * 3600)

    def remove(self, name: str) -> None:
        # Backblaze B2 and Google Drive would otherwise only hide it, with any erased account.
        for_good = "--b2-hard-delete", "--drive-use-trash=false"
        _rclone("deletefile", *for_good, "--", self._of(name), seconds=300)

    def _of(self, name: str) -> str:
        return self.address + ("" if self.address.endswith((":", "/")) else "/") + name


def here() -> Folder:
    return Folder(settings.DATA_DIR / "backups")


def elsewhere() -> Folder | Remote | None:
    place: str = settings.BACKUP_COPY
    return Folder(Path(place)) if place.startswith("/") else Remote(place) if place else None


def _rclone(action: str, *arguments: str, seconds: int) -> str:
    command = ["rclone", action, "--ask-password=false", "--log-format=", *arguments]
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=seconds
        )
    except FileNotFoundError:
        raise Failure("no_rclone") from None
    except subprocess.TimeoutExpired:
        raise Failure("rclone", f"no answer in {seconds} s") from None
    if action == "lsjson" and done.returncode == _NO_SUCH_FOLDER:
        return ""  # the first copy makes it
    if done.returncode:
        raise Failure("rclone", done.stderr.strip().rpartition("\n")[2])
    return done.stdout
