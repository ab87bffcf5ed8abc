"""A program written against a release keeps working."""

import inspect
import json
from pkgutil import resolve_name

import pytest

from tests.positions import DATA

RELEASES = sorted((DATA / "releases").iterdir())


def breakage(name, parameters):
    try:
        found = resolve_name(name)
    except (ImportError, AttributeError):
        return "is gone"
    if parameters is None or not inspect.isfunction(found):
        return None
    now = inspect.signature(found).parameters
    given = [p for p in now.values() if p.name not in ("self", "cls") and "VAR" not in p.kind.name]
    positional = parameters[: parameters.index("*")]
    if [p.name for p in given if p.kind is p.POSITIONAL_OR_KEYWORD][
        : len(positional)
    ] != positional:
        return "has other positional parameters"
    if set(parameters) - {"*"} - now.keys():
        return "lost a parameter"
    return any(p.default is p.empty and p.name not in parameters for p in given) and "needs more"


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_every_released_name_is_still_there_and_takes_its_arguments(release):
    names = json.loads((release / "names.json").read_text())
    assert len(names) > 500
    assert {name: why for name in names if (why := breakage(name, names[name]))} == {}
