"""The apps' static files, for the settings, which are read before Django can list them."""

import hashlib
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path


def of(apps: Iterable[str]) -> list[Path]:
    files: list[Path] = []
    for package, *within in (app.split(".") for app in apps):
        spec = find_spec(package)  # with a dot in the name, it would import the package
        assert spec and spec.origin, package
        folder = Path(spec.origin).parent.joinpath(*within, "static")
        files += sorted(path for path in folder.rglob("*") if path.is_file())
    return files


def digest(files: Iterable[Path]) -> str:
    named = (path.name.encode() + path.read_bytes() for path in files)
    return hashlib.sha256(b"".join(named)).hexdigest()[:8]
