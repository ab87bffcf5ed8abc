"""Starts the Chromium that is on this machine, kept off the network."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from playwright.sync_api import Browser, Playwright


def find(*, shell: bool = False) -> str | None:
    """The `shell` is the same engine and quicker, but it shows no notifications."""
    first = os.environ.get("CHROMIUM") or ("chromium-headless-shell" if shell else "")
    names = (first, "chromium", "chromium-browser", "google-chrome")
    return next((path for name in names if (path := shutil.which(name))), None)


def launch(
    playwright: Playwright, *flags: str, names: Sequence[str] = (), shell: bool = False
) -> Browser:
    """Each of `names` leads to this machine. The `shell` lays pages out, but takes no good picture."""
    ours = "".join(f"MAP {name} 127.0.0.1, " for name in names)
    only_here = f"--host-resolver-rules={ours}MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    path = find(shell=shell)
    if shell:  # with no memory for tiles it paints little, which saves a quarter of its time
        flags += ("--force-gpu-mem-available-mb=1",)
    return playwright.chromium.launch(
        executable_path=path and Path(path),
        args=["--disable-quic", "--disable-gpu", only_here, *flags],
    )
