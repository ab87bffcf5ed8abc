"""The megabytes that some processes hold, on Linux."""

import mmap
import re
from array import array
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

_PRESENT_AND_OF_A_FILE = 1 << 63 | 1 << 61  # in /proc/PID/pagemap; shared memory is a file too


def resident(processes: Sequence[psutil.Process]) -> float:
    """A shared page counts for every process."""
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 1e6


def unreclaimable(processes: Sequence[psutil.Process]) -> float:
    """What is no copy of a file, and so must stay in memory on a machine with no swap."""
    total = 0
    for process in processes:
        with suppress(FileNotFoundError, ProcessLookupError):
            # These are shared only with a process's own forks.
            totals = Path(f"/proc/{process.pid}/smaps_rollup").read_text()
            total += 1024 * sum(map(int, re.findall(r"Pss_Anon: +(\d+)", totals)))
    return total / 1e6


def footprint(processes: Sequence[psutil.Process]) -> float:
    """Every page counts once, and in full. PSS would fall when a stranger used the same library."""
    of_files = set[tuple[str, str, int]]()
    for process in processes:
        with suppress(FileNotFoundError, ProcessLookupError):
            of_files.update(_pages_of_files(process.pid))
    return unreclaimable(processes) + len(of_files) * mmap.PAGESIZE / 1e6


def _pages_of_files(pid: int) -> Iterator[tuple[str, str, int]]:
    with Path(f"/proc/{pid}/pagemap").open("rb") as pagemap:
        for line in Path(f"/proc/{pid}/maps").read_text().splitlines():
            span, _mode, offset, device, inode, *_name = line.split()
            start, end, first = (int(n, 16) // mmap.PAGESIZE for n in (*span.split("-"), offset))
            if inode != "0":
                pagemap.seek(8 * start)
                for page, flags in enumerate(array("Q", pagemap.read(8 * (end - start))), first):
                    if flags & _PRESENT_AND_OF_A_FILE == _PRESENT_AND_OF_A_FILE:
                        yield device, inode, page
