"""`python -m tools.check_wheels` checks that every pin installs without a compiler where people are.

pip judges markers by the machine that it runs on, even with `--platform`, so they are judged here.
"""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import product

from packaging.requirements import Requirement

from .stack import ROOT

PYTHONS = ("3.11", "3.12", "3.13", "3.14")
_GLIBC = ("manylinux_2_28", "manylinux_2_27", "manylinux_2_26", "manylinux_2_17", "manylinux2014")
# By `sys_platform` and `platform_machine`. For macOS, pip also takes every earlier version.
MACHINES = {
    ("linux", "x86_64"): [f"{glibc}_x86_64" for glibc in _GLIBC],
    ("linux", "aarch64"): [f"{glibc}_aarch64" for glibc in _GLIBC],
    ("darwin", "x86_64"): ["macosx_12_0_x86_64"],
    ("darwin", "arm64"): ["macosx_12_0_arm64"],
}
# Published only as source, but with nothing to compile.
PLAIN_PYTHON = {"http-ece"}


def pins_for(system: str, machine: str, python: str) -> Iterator[str]:
    facts = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    facts["python_full_version"] = f"{python}.9"
    for line in (ROOT / "requirements.txt").read_text().splitlines():
        pin = Requirement(line) if line and not line.startswith("#") else None
        if pin and pin.name not in PLAIN_PYTHON and (not pin.marker or pin.marker.evaluate(facts)):
            yield f"{pin.name}{pin.specifier}"


def main(pythons: list[str]) -> int:
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        for ((system, machine), platforms), python in product(MACHINES.items(), pythons):
            command = [sys.executable, "-m", "pip", "download", "--quiet", "--dest", folder]
            command += ["--no-deps", "--only-binary", ":all:", "--python-version", python]
            command += [f"--platform={platform}" for platform in platforms]
            done = subprocess.run(
                [*command, *pins_for(system, machine, python)], capture_output=True, text=True
            )
            failures += bool(done.returncode)
            verdict = done.stderr.strip().splitlines()[-1] if done.returncode else "all are wheels"
            print(f"{system} {machine}, Python {python}: {verdict}", flush=True)
    return failures


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or list(PYTHONS)))
