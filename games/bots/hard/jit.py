"""Compiles with numba, and keeps the machine code for the next process."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from games.bots.code_cache import writable_folder

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
F = TypeVar("F", bound=Callable[..., Any])

# numba notices a change to a function's own file but not to what it calls, so each version of
# the sources gets a cache folder of its own.
_HERE = Path(__file__).parent
_VERSION = hashlib.sha256(b"".join(p.read_bytes() for p in sorted(_HERE.glob("*.py")))).hexdigest()
_CACHE = writable_folder(_VERSION[:16])  # with none, each process compiles for itself
numba.config.CACHE_DIR = str(_CACHE or "")  # type: ignore[attr-defined]


def compiled(function: F) -> F:
    """For helpers. They allocate nothing, and reference counting would triple their cost."""
    return cast(F, numba.njit(error_model="numpy", _nrt=False)(function))  # type: ignore[call-overload]


def entry_point(function: F) -> F:
    """For what Python calls: cached on disk, and other threads run meanwhile."""
    return cast(F, numba.njit(cache=bool(_CACHE), nogil=True, error_model="numpy")(function))
